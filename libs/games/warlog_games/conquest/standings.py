"""Who is ahead, as far as a viewer can tell."""

from collections import Counter
from typing import Literal

from warlog_engine import Seat, Standing, Viewer
from warlog_games.conquest.game import Game
from warlog_games.conquest.sight import includes
from warlog_games.conquest.state import Player


def standings(game: Game, viewer: Viewer) -> list[Standing]:
    sight, state = game.sight, game.state
    territories = Counter(state.owners)
    armies: Counter[Seat] = Counter()
    for owner, stack in zip(state.owners, state.armies, strict=True):
        armies[owner] += stack
    sees_owners = includes(sight.of_all_owners(), viewer)

    def figures(seat: Seat) -> dict[str, int]:
        if includes(sight.of_holdings(seat), viewer):
            return {"territories": territories[seat], "armies": armies[seat]}
        return {"territories": territories[seat]} if sees_owners else {}

    # Those who share a draw share its rank, whatever they hold.
    scores = _scores(game, territories if sees_owners and not state.ending else Counter())
    ranked = [
        Standing(
            seat=seat,
            rank=1 + sum(other > scores[seat] for other in scores.values()),
            result=_result(game, player),
            status=player.status,
            figures=figures(seat),
        )
        for seat, player in game.players.items()
    ]
    return sorted(ranked, key=lambda standing: standing.rank)


def _scores(game: Game, territories: Counter[Seat]) -> dict[Seat, tuple[bool, int]]:
    """A seat ranks with its side: by land while that plays, and then by how long it lasted."""
    ending, scores = game.state.ending, {}
    for seat, own in game.players.items():
        side = [player for player in game.state.players if game.sides.together(seat, player.seat)]
        if ending and not ending.winners:
            # A win is shared with teammates who are out, but a draw is not.
            side = [own]
        if playing := [player for player in side if player.status == "playing"]:
            scores[seat] = True, sum(territories[player.seat] for player in playing)
        else:
            scores[seat] = False, max(player.left_as for player in side)
    return scores


def _result(game: Game, player: Player) -> Literal["playing", "won", "lost", "drawn"]:
    ending = game.state.ending
    if ending is None:
        return "playing" if game.sides.side[player.seat] in game.sides_left() else "lost"
    if player.seat in ending.winners:
        return "won"
    if ending.reason == "no_side_left":
        return "drawn" if player.left_as == max(p.left_as for p in game.state.players) else "lost"
    return "drawn" if player.status == "playing" else "lost"
