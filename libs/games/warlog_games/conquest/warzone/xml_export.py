"""The XML that Warzone's bot server exports: a summary, a separator, and the game."""

import re
from functools import partial

from warlog_engine import Seat
from warlog_games.conquest.combat import Force
from warlog_games.conquest.limits import LARGEST_ID
from warlog_games.conquest.maps.findings import EntryError, Findings
from warlog_games.conquest.maps.formats.json_node import Node
from warlog_games.conquest.orders import Deploy, Move
from warlog_games.conquest.state import NEUTRAL, Owner
from warlog_games.conquest.warzone import scalars
from warlog_games.conquest.warzone.recording import (
    Board,
    Claim,
    Entry,
    Fate,
    Holding,
    Left,
    Ran,
    RecordedTurn,
    Recording,
    Result,
    teams_of,
)
from warlog_games.conquest.warzone.scalars import flag, signed, whole
from warlog_games.conquest.warzone.xml_settings import read_xml_settings
from warlog_games.conquest.warzone.xml_tree import Element, parse_xml

_SEPARATOR = re.compile(r"--\|-\|--(?=\s*+\ufeff?<)\s*+\ufeff?")
_FINISHED = 4
_FATES: dict[str, Fate] = {
    "2": "playing",
    "3": "eliminated",
    "4": "won",
    "7": "surrendered",
    "8": "booted",
    "9": "voted",
}
_MOVE, _DEPLOY, _CHANGE_OF_STATE = 1, 2, 3
_PLAIN_MOVE = {"m": 3, "z": 0, "p": 0}
"""The only mode and flags that exports are known to hold."""

_fate = partial(scalars.word, meanings=_FATES)
_player_id = partial(whole, most=LARGEST_ID)


def read_xml_export(text: str, findings: Findings) -> Recording:
    summary = None
    if separator := _SEPARATOR.search(text):
        summary = parse_xml(text[: separator.start()], findings)
        # Blank lines keep the second document's line numbers those of the file.
        text = "\n" * text.count("\n", 0, separator.end()) + text[separator.end() :]
    game = parse_xml(text, findings)
    if game.find("AllTurns") is None:
        raise game.error("unknown_format", "this XML holds no Warzone game: <AllTurns> is missing")
    return _Reader(game).recording(summary)


class _Reader:
    def __init__(self, game: Element) -> None:
        self._game = game
        self._players = game["ClientPlayers"].children
        ids = [player.read("__k", _player_id) for player in self._players]
        self._seats = {player: seat for seat, player in enumerate(ids, start=1)}
        if len(self._seats) < len(ids):
            raise game["ClientPlayers"].error("duplicate_id", "a player is listed twice")

    def recording(self, summary: Element | None) -> Recording:
        game = self._game
        turns = [self._turn(turn) for turn in game["AllTurns"].children]
        for tag, turn in zip(
            ("LatestTurnStanding", "PreviousTurnStanding"), turns[::-1], strict=False
        ):
            turn.board, turn.statuses = self._board(game[tag]), self._statuses(game[tag])
        teams = teams_of(
            each.read("Team", signed) if each.has("Team") else None for each in self._players
        )
        has_cycle = game.has("CyclicMoveOrder")
        return Recording(
            seats=len(self._seats),
            settings=read_xml_settings(game["Settings"]) | {"teams": teams},
            first_board=self._board(game["TurnZeroStanding"]),
            turns=turns,
            fates=self._fates(),
            is_finished=self._is_finished(),
            has_scenario=game["Settings"].find("CustomScenario") is not None,
            first_move_order=self._first_move_order() if has_cycle else None,
            claims=self._claims() + (self._summary_claims(summary) if summary else []),
        )

    def _is_finished(self) -> bool:
        return self._game.read("State", whole) == _FINISHED

    def _states(self) -> dict[Seat, Fate]:
        return {each.read("__k", self._seat): each.read("State", _fate) for each in self._players}

    def _fates(self) -> dict[Seat, Fate]:
        """The winner's state stays that of a player."""
        return {
            seat: "won" if state == "playing" and self._is_finished() else state
            for seat, state in self._states().items()
        }

    def _first_move_order(self) -> list[Seat]:
        drawn = self._game.read("CyclicMoveOrder", self._seat_list)
        if sorted(drawn) != list(self._seats.values()):
            raise self._game.error("malformed", "CyclicMoveOrder must list each player once")
        has_picks = not self._game["Settings"].read("AutoTerrDist", flag)
        return drawn[::-1] if has_picks else drawn

    def _claims(self) -> list[Claim]:
        turns, start = self._game["AllTurns"].children, self._game["TurnZeroStanding"]
        return [
            Claim("the number of turns", self._game.read("NumberOfTurns", signed), len(turns)),
            *(
                Claim("a turn's number, from 0", turn.read("TurnNumber", signed), number)
                for number, turn in enumerate(turns)
            ),
            *(
                Claim(f"the status of seat {seat} at the start", status, "playing")
                for seat, status in self._statuses(start).items()
            ),
        ]

    def _summary_claims(self, summary: Element) -> list[Claim]:
        game, states = self._game, self._states()
        turns = len(game["AllTurns"].children)
        claims = [
            Claim("the summary's number of turns", summary.read("NumTurns", signed), turns),
            Claim("the summary's state", summary.read("State", whole), game.read("State", whole)),
        ]
        for player in summary["Players"].children:
            seat, state = player.read("ID", self._seat), player.read("State", _fate)
            claims.append(Claim(f"the summary's status of seat {seat}", state, states[seat]))
        return claims

    def _turn(self, turn: Element) -> RecordedTurn:
        entries = [entry for order in turn["Orders"].children if (entry := self._entry(order))]
        return RecordedTurn(entries, turn.read("MoveOrder", self._seat_list))

    def _entry(self, order: Element) -> Entry | None:
        seat, kind = order.read("pid", self._seat), order.read("__tk", whole)
        if kind == _DEPLOY:
            return Ran(seat, Deploy(order.read("do", Node.identifier), order.read("a", whole)))
        if kind == _MOVE:
            return _move(seat, order)
        if kind != _CHANGE_OF_STATE:
            raise order.error("unsupported", f"Warlog does not know orders of the type {kind}")
        state = order.read("NewState", _fate)
        return None if state == "won" or state == "voted" else Left(seat, state)

    def _board(self, standing: Element) -> Board:
        board: Board = {}
        for entry in standing["terrs"].children:
            territory = entry.read("__k", Node.identifier)
            if territory in board:
                raise entry.error("duplicate_id", f"a board lists territory {territory} twice")
            board[territory] = Holding(entry.read("o", self._owner), Force(entry.read("a", whole)))
        return board

    def _statuses(self, standing: Element) -> dict[Seat, Fate]:
        states = standing["PlayerState"].children
        return {each.read("__k", self._seat): each.read("__v", _fate) for each in states}

    def _owner(self, node: Node) -> Owner:
        return NEUTRAL if _player_id(node) == 0 else self._seat(node)

    def _seat(self, node: Node) -> Seat:
        if (player := _player_id(node)) not in self._seats:
            raise EntryError("unknown_player", f"the game has no player {player}")
        return self._seats[player]

    def _seat_list(self, node: Node) -> list[Seat]:
        return [self._seat(Node(player)) for player in re.split("[,;]", str(node.value))]


def _move(seat: Seat, order: Element) -> Ran:
    for name, plain in _PLAIN_MOVE.items():
        if order.read(name, whole) != plain:
            raise order.error("unsupported", f'Warlog knows only moves with {name}="{plain}"')
    route = order.read("f", Node.identifier), order.read("t", Node.identifier)
    figures = order["rslt"]
    result = Result(
        sent=Force(figures.read("aa", whole)),
        is_attack=figures.read("ia", flag),
        succeeded=figures.read("is", flag),
        attackers_killed=Force(figures.read("aak", whole)),
        defenders_killed=Force(figures.read("dak", whole)),
    )
    luck = _luck(figures, "ol"), _luck(figures, "dl")
    return Ran(seat, Move(*route, order.read("a", whole)), result, luck)


def _luck(figures: Element, name: str) -> float:
    return float(figures.read(name, scalars.fraction)) if figures.has(name) else 0
