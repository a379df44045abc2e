"""The ranks, from public facts alone: the land that each side holds, then battles won."""

from collections import Counter
from typing import Literal

from warlog_engine import Seat, Standing
from warlog_games.campaign.upkeep import areas_held
from warlog_games.campaign.war import War


def standings_of(war: War) -> list[Standing]:
    held, by_clan = areas_held(war), Counter(land.holder for land in war.lands.values())
    rows, scores = {}, {}
    for seat, player in sorted(war.state.players.items()):
        rows[seat] = {
            "side_areas": max((held[side] for side in war.sides_of(seat)), default=0),
            "clan_areas": sum(by_clan[clan] for clan in war.clans_of(seat)),
            "battles_won": player.wins,
            "battles_lost": player.losses,
        }
        has_won = _result(war, seat) == "won"
        scores[seat] = (not player.banned, has_won, rows[seat]["side_areas"], player.wins)
    ranked = sorted(rows, key=lambda seat: scores[seat], reverse=True)
    ranks: dict[object, int] = {}
    return [
        Standing(
            seat,
            ranks.setdefault(scores[seat], place),
            _result(war, seat),
            _status(war, seat),
            rows[seat],
        )
        for place, seat in enumerate(ranked, start=1)
    ]


def _result(war: War, seat: Seat) -> Literal["playing", "won", "lost", "drawn"]:
    ending, sides = war.state.ending, war.sides_of(seat)
    if war.state.players[seat].banned:
        return "lost"
    if ending is None:
        return "playing"
    if ending.winner is None or len(sides) != 1:
        return "drawn"
    return "won" if ending.winner in sides else "lost"


def _status(war: War, seat: Seat) -> str:
    if war.state.players[seat].banned:
        return "banned"
    if duchy := war.duchy_of(seat):
        return f"duke of {duchy}"
    return " and ".join(war.clans_of(seat)) or "unclanned"
