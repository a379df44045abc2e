"""The JSON that Warzone's GameFeed API gives for a game, with its history and settings."""

import re
from typing import Any

from warlog_games.conquest.maps.findings import EntryError, dotted
from warlog_games.conquest.maps.formats.json_node import Node
from warlog_games.conquest.maps.plain_text import quoted
from warlog_games.conquest.warzone import scalars
from warlog_games.conquest.warzone.feed_orders import read_entries, read_force
from warlog_games.conquest.warzone.feed_players import Players
from warlog_games.conquest.warzone.recording import (
    Board,
    Claim,
    Holding,
    Picks,
    RecordedTurn,
    Recording,
)
from warlog_games.conquest.warzone.translation import translate

_NUMBERED = re.compile(r"(turn|standing)([0-9]{1,9})")
_NOT_NEEDED = (
    "scenario",
    "auto_boot_seconds",
    "direct_boot_seconds",
    "bank_percent",
    "initial_bank_seconds",
    "instant_surrender",
)
"""Settings that a replay does without: it starts from the first board and is told who left."""


def read_feed_export(root: Node) -> Recording:
    _require_history(root)
    players, unchecked = Players(root["players"]), list[str]()
    first_board = _board(root["standing0"], players)
    if len(first_board) < sum(1 for _ in root["standing0"].items()):
        message = "fog hides part of the first board: export the game once it is over"
        raise EntryError("fogged", message, root["standing0"].path)
    turns = [_turn(root, number, players, unchecked) for number in range(_turn_count(root))]
    scenario, stated = root["settings"].get("CustomScenario"), root.get("numberOfTurns")
    return Recording(
        seats=len(players.fates),
        settings=_settings(root["settings"], unchecked) | {"teams": players.teams},
        first_board=first_board,
        turns=turns,
        fates=players.fates,
        is_finished=scalars.spelling(root["state"]) in ("finished", "4"),
        has_scenario=scenario is not None and not scalars.is_off(scenario),
        picks=_picks(root, players),
        claims=[Claim("the number of turns", scalars.signed(stated), len(turns))] if stated else [],
        unchecked=unchecked,
    )


def _require_history(root: Node) -> None:
    if root.has("error"):
        message = f"this is an error from Warzone, not a game: {quoted(root.text_of('error'))}"
        raise EntryError("no_game", message, root["error"].path)
    if not root.has("players"):
        raise EntryError("unknown_format", 'this JSON holds no Warzone game: "players" is missing')
    if not root.has("standing0"):
        message = "the export has no history: ask Warzone for a finished game with GetHistory=true"
        raise EntryError("no_history", message)
    if not root.has("settings"):
        message = "the export has no settings: ask Warzone for it with GetSettings=true"
        raise EntryError("no_settings", message)


def _turn_count(root: Node) -> int:
    """A board after a turn that is not there counts too, so that the gap is reported."""
    numbered = filter(None, map(_NUMBERED.fullmatch, root.keys))
    present = (key for key in numbered if root.has(key[0]) and not scalars.is_off(root[key[0]]))
    return max((int(key[2]) + (key[1] == "turn") for key in present), default=0)


def _settings(settings: Node, unchecked: list[str]) -> dict[str, Any]:
    translation = translate(settings)
    for ours, rule, message, path in translation.problems:
        if ours is None:
            unchecked.append(f"Warlog does not know {dotted(path)}, and replayed without it.")
        elif ours not in _NOT_NEEDED:
            raise EntryError(rule, f"{message}, so the game cannot be replayed", path)
    return translation.typed


def _turn(root: Node, number: int, players: Players, unchecked: list[str]) -> RecordedTurn:
    orders = root[f"turn{number}"]["orders"].items()
    turn = RecordedTurn([entry for order in orders for entry in read_entries(order, players)])
    standing = root.get(f"standing{number + 1}")
    if standing is None or scalars.is_off(standing):
        unchecked.append(f"The file has no board after turn {number + 1}.")
    else:
        turn.board = _board(standing, players)
    return turn


def _board(standing: Node, players: Players) -> Board:
    board: Board = {}
    for entry in standing.items():
        territory, owner, armies = entry["terrID"].identifier(), entry["ownedBy"], entry["armies"]
        if territory in board:
            message = f"the board lists territory {territory} twice"
            raise EntryError("duplicate_id", message, entry.path)
        if "fogged" not in (scalars.spelling(owner), scalars.spelling(armies)):
            board[territory] = Holding(players.owner(owner), read_force(armies))
    return board


def _picks(root: Node, players: Players) -> Picks | None:
    picks, offer = root.get("picks"), root.get("distributionStanding")
    if picks is None or offer is None or scalars.is_off(picks) or scalars.is_off(offer):
        return None
    on_offer = [
        entry["terrID"].identifier()
        for entry in offer.items()
        if scalars.spelling(entry["ownedBy"]) == "availablefordistribution"
    ]
    ranked = {
        players.seat(Node(key.removeprefix("player_"), (*picks.path, spelled))): [
            pick.identifier() for pick in picks.items_of(key)
        ]
        for key, spelled in picks.keys.items()
    }
    return Picks(sorted(set(on_offer)), ranked)
