"""The players of a GameFeed export, and the ways in which it names them."""

from warlog_engine import Seat
from warlog_games.conquest.limits import LARGEST_ID
from warlog_games.conquest.maps.findings import EntryError
from warlog_games.conquest.maps.formats.json_node import Node
from warlog_games.conquest.state import NEUTRAL, Owner
from warlog_games.conquest.warzone import scalars
from warlog_games.conquest.warzone.recording import Fate, teams_of

FATES: dict[str, Fate] = {
    "Playing": "playing",
    "Eliminated": "eliminated",
    "Won": "won",
    "SurrenderAccepted": "surrendered",
    "Booted": "booted",
    "EndedByVote": "voted",
}
_NEVER_PLAYED = ("invited", "declined", "removedbyhost")
_PADDING_DIGITS = 2


class Players:
    """Seats follow the order of the file's list, without those who never joined."""

    def __init__(self, listed: Node) -> None:
        players = [
            each for each in listed.items() if scalars.spelling(each["state"]) not in _NEVER_PLAYED
        ]
        self.fates = {
            seat: scalars.word(player["state"], FATES)
            for seat, player in enumerate(players, start=1)
        }
        self.teams = teams_of(_team(player) for player in players)
        self._by_id: dict[int, Seat] = {}
        self._by_short_id: dict[int, list[Seat]] = {}
        for seat, player in enumerate(players, start=1):
            self._add(seat, player["id"])

    def seat(self, node: Node) -> Seat:
        player = scalars.whole(node, most=LARGEST_ID)
        seats = [self._by_id[player]] if player in self._by_id else self._by_short_id.get(player)
        if not seats:
            raise EntryError("unknown_player", f"the game has no player {player}", node.path)
        if len(seats) > 1:
            raise EntryError("duplicate_id", f"two players have the short id {player}", node.path)
        return seats[0]

    def owner(self, node: Node) -> Owner:
        return NEUTRAL if scalars.spelling(node) in ("neutral", "0") else self.seat(node)

    def _add(self, seat: Seat, node: Node) -> None:
        player = scalars.whole(node, most=LARGEST_ID)
        if self._by_id.setdefault(player, seat) != seat:
            raise EntryError("duplicate_id", f"player {player} is listed twice", node.path)
        if short := str(player)[_PADDING_DIGITS:-_PADDING_DIGITS]:
            self._by_short_id.setdefault(int(short), []).append(seat)


def _team(player: Node) -> int | None:
    team = player.get("team")
    return None if team is None or scalars.is_off(team) else scalars.signed(team)
