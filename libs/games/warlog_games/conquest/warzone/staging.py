"""Setting up the game in which a recording is replayed."""

from dataclasses import dataclass
from typing import Any

from warlog_engine import Fault, RefusalError, refusal_of
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.orders import Move
from warlog_games.conquest.read_settings import laid_over, read_settings
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.warzone.draws import battle_key
from warlog_games.conquest.warzone.move_orders import first_of_cycle, priorities_for
from warlog_games.conquest.warzone.recording import Left, Received, Recording

BOOT_SECONDS = 1

_AS_RECORDED = {
    "manual_picks": False,
    "distribution": "full",
    "auto_boot_seconds": None,
    "direct_boot_seconds": None,
    "bank_percent": 0,
    "initial_bank_seconds": 0,
    "instant_surrender": True,
    "ai_replaces_booted": False,
    "ai_replaces_surrendered": False,
    "ais_surrender_to_last_human": False,
}
"""The recording says who starts where, who leaves when, and what Warzone's AIs ordered."""


@dataclass(frozen=True)
class Stage:
    rules: Settings
    """Warzone's, on the recorded board."""
    typed: dict[str, Any]
    """What the replay runs under: the rules, less the chance that `draws` stands in for."""
    draws: dict[str, Any]
    """The settings of `WarzoneDraws`. Empty if the game owes nothing to chance."""


def stage(recording: Recording, game_map: Map) -> Stage:
    typed = recording.settings | _AS_RECORDED | _opening(recording)
    rules = _checked(typed, game_map, recording.seats)
    draws: dict[str, Any] = {}
    if has_luck(rules):
        draws["battles"] = _battles(recording)
    if draws_cards(rules):
        draws["cards"] = _cards(recording)
        no_minimums = {kind: {"minimum_per_turn": 0} for kind in rules.cards.in_game()}
        typed = laid_over(typed, {"pieces_per_turn": 0, "cards": no_minimums})
    if rules.move_order == "random":
        numbered = enumerate(recording.turns, start=1)
        draws["priorities"] = {str(n): priorities_for(turn, rules.seats) for n, turn in numbered}
        if not rules.cards.order_priority:
            typed = laid_over(typed, {"cards": {"order_priority": {"weight": 0}}})
    if recording.settings.get("manual_picks") and _starts_with_progressive_cards(rules):
        draws["dealt_before_picks"] = True
    return Stage(rules, typed, draws)


def has_luck(rules: Settings) -> bool:
    return rules.luck_percent > 0 or rules.rounding != "straight"


def drawn_pieces(rules: Settings) -> int:
    """How many of a turn's pieces are given by weight."""
    cards = rules.cards.in_game().values()
    minimums = sum(card.minimum_per_turn for card in cards)
    return rules.pieces_per_turn - minimums if any(card.weight for card in cards) else 0


def draws_cards(rules: Settings) -> bool:
    weighted = [card for card in rules.cards.in_game().values() if card.weight]
    return len(weighted) > 1 and drawn_pieces(rules) > 0


def _starts_with_progressive_cards(rules: Settings) -> bool:
    card, members = rules.cards.reinforcement, max(map(len, rules.teams), default=1)
    if card is None or card.mode != "by_territories":
        return False
    return card.initial_pieces * members >= card.pieces


def _opening(recording: Recording) -> dict[str, Any]:
    territories = [
        {"id": land, "armies": force.armies, "slot": owner or None, "commander": force.commander}
        for land, (owner, force) in sorted(recording.first_board.items())
    ]
    opening: dict[str, Any] = {
        "scenario": {"territories": territories},
        "first_move_order": first_of_cycle(recording),
    }
    if _has_boot(recording):
        opening["direct_boot_seconds"] = BOOT_SECONDS
    return opening


def _has_boot(recording: Recording) -> bool:
    entries = (entry for turn in recording.turns for entry in turn.entries)
    statuses = [entry.status for entry in entries if isinstance(entry, Left)]
    return "booted" in (*statuses, *recording.fates.values())


def _checked(typed: dict[str, Any], game_map: Map, seats: int) -> Settings:
    try:
        return read_settings(typed, game_map, seats)
    except RefusalError as refusal:
        faults = [
            Fault(each.rule, f"Warlog cannot replay this game: {each.message}", field=each.field)
            for each in refusal.faults
        ]
        raise refusal_of("unsupported_settings", faults) from None


def _battles(recording: Recording) -> dict[str, tuple[int, bool, int, bool]]:
    return {
        battle_key(number, ran.seat, ran.order): (
            result.attackers_killed.armies,
            result.attackers_killed.commander,
            result.defenders_killed.armies,
            result.defenders_killed.commander,
        )
        for number, turn in enumerate(recording.turns, start=1)
        for ran in turn.ran()
        if isinstance(ran.order, Move) and (result := ran.result) and result.is_attack
    }


def _cards(recording: Recording) -> dict[str, list[tuple[int, str]]]:
    return {
        str(number): [(each.seat, each.kind) for each in turn.entries if isinstance(each, Received)]
        for number, turn in enumerate(recording.turns, start=1)
    }
