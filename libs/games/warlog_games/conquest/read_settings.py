"""From what a host typed to stored settings that fit the map and the number of seats."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from typing import Any

import msgspec

from warlog_engine import Dice, Fault, refusal_of, validated
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.distribution import draw_starts
from warlog_games.conquest.limits import FEWEST_SEATS, MOST_SEATS
from warlog_games.conquest.maps.graph import is_playable
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.presets import PRESETS
from warlog_games.conquest.settings import Scenario, Settings
from warlog_games.conquest.typed_settings import TypedSettings

_CODE = "invalid_settings"


def read_settings(
    typed: Mapping[str, Any], game_map: Map, seats: int, preset: str | None = None
) -> Settings:
    if not FEWEST_SEATS <= seats <= MOST_SEATS:
        message = f"A game has {FEWEST_SEATS} to {MOST_SEATS} seats."
        raise refusal_of(_CODE, [_fault("seats", "seat_count", message)])
    if preset is not None and preset not in PRESETS:
        message = f"The presets are {', '.join(PRESETS)}."
        raise refusal_of(_CODE, [_fault("preset", "unknown_preset", message)])

    model = validated(TypedSettings, laid_over(PRESETS.get(preset or "", {}), typed), _CODE)
    fields = model.model_dump() | {"seats": seats, "teams": _teams(model.teams, seats)}
    settings = msgspec.convert(fields, Settings)
    atlas = Atlas(game_map, settings)
    if faults := [fault for check in _CHECKS for fault in check(settings, atlas)]:
        raise refusal_of(_CODE, faults)
    return settings


def changed_settings(settings: Settings, changes: Mapping[str, Any], game_map: Map) -> Settings:
    """Lay typed changes over stored settings, under the checks that a host must pass."""
    typed = msgspec.to_builtins(settings)
    seats = typed.pop("seats")
    return read_settings(laid_over(typed, changes), game_map, seats)


def laid_over(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        below = merged.get(key)
        both_nest = isinstance(below, dict) and isinstance(value, dict)
        merged[key] = laid_over(merged[key], value) if both_nest else value
    return merged


def _teams(teams: int | list[list[int]], seats: int) -> list[list[int]]:
    if isinstance(teams, list):
        return [sorted(team) for team in teams]
    return [list(range(first, seats + 1, teams)) for first in range(1, min(teams, seats) + 1)]


def _fault(field: str, rule: str, message: str) -> Fault:
    return Fault(rule=rule, message=message, field=field)


def _too_few_starts(field: str, starts: int, seats: int) -> Fault:
    return _fault(field, "too_few_starts", f"There are {starts} starts for {seats} seats.")


def _check_map(settings: Settings, atlas: Atlas) -> Iterator[Fault]:
    if not is_playable(atlas.map):
        yield _fault("map", "map_without_borders", "The map is only a drawing: it has no borders.")
    overridden = [override.bonus for override in settings.bonus_values]
    yield from _check_ids("bonus_values", "bonus", overridden, atlas.bonuses)


def _check_ids(field: str, noun: str, ids: list[int], known: Container[int]) -> Iterator[Fault]:
    if unknown := [each for each in ids if each not in known]:
        yield _fault(field, f"unknown_{noun}", f"The map has no {noun} {unknown[0]}.")
    if repeated := [each for each, times in Counter(ids).items() if times > 1]:
        yield _fault(field, f"{noun}_listed_twice", f"The {noun} {repeated[0]} is listed twice.")


def _check_seats(settings: Settings, atlas: Atlas) -> Iterator[Fault]:
    listed = [seat for team in settings.teams for seat in team]
    if any(seat > settings.seats for seat in listed):
        yield _fault("teams", "unknown_seat", f"The game has only {settings.seats} seats.")
    elif len(set(listed)) < len(listed):
        yield _fault("teams", "seat_listed_twice", "A seat can be in only one team.")
    elif any(len(team) == settings.seats for team in settings.teams):
        yield _fault("teams", "one_side", "One team holds every seat, so it has no opponent.")

    first = settings.first_move_order
    if first is not None and sorted(first) != list(range(1, settings.seats + 1)):
        message = f"List each of the seats 1 to {settings.seats} once."
        yield _fault("first_move_order", "not_every_seat", message)


def _check_starts(settings: Settings, atlas: Atlas) -> Iterator[Fault]:
    mode = settings.distribution
    if settings.scenario:
        yield from _check_scenario(settings.scenario, settings, atlas)
    elif isinstance(mode, int) and mode not in atlas.distributions:
        yield _fault("distribution", "unknown_distribution", f"The map has no distribution {mode}.")
    elif isinstance(mode, int) and not atlas.distributions[mode]:
        message = f"The map's file does not list the territories of distribution {mode}."
        yield _fault("distribution", "empty_distribution", message)
    elif (starts := len(draw_starts(atlas, mode, (), Dice(b"a trial")))) < settings.seats:
        yield _too_few_starts("distribution", starts, settings.seats)


def _check_scenario(scenario: Scenario, settings: Settings, atlas: Atlas) -> Iterator[Fault]:
    field = "scenario.territories"
    slotted = [entry for entry in scenario.territories if entry.slot is not None]
    slots = scenario.slots or range(1, settings.seats + 1)
    commanders = Counter(entry.slot for entry in scenario.territories if entry.commander)

    yield from _check_ids(
        field, "territory", [each.id for each in scenario.territories], atlas.place
    )
    if None in commanders or any(count > 1 for count in commanders.values()):
        yield _fault(field, "misplaced_commander", "A slot has one commander, and neutral none.")
    if len(slots) != settings.seats:
        yield _fault(
            "scenario.slots", "not_every_seat", f"List {settings.seats} slots, one a seat."
        )
    if len(set(slots)) < len(slots):
        yield _fault("scenario.slots", "slot_shared", "Two seats have the same slot.")

    if settings.manual_picks:
        if len(slotted) < settings.seats:
            yield _too_few_starts(field, len(slotted), settings.seats)
    elif empty := sorted(set(slots) - {entry.slot for entry in slotted}):
        yield _fault(field, "empty_slot", f"Slot {empty[0]} has a seat but no territory.")


def _check_local_deployments(settings: Settings, atlas: Atlas) -> Iterator[Fault]:
    if not settings.local_deployments:
        return
    if settings.commerce:
        message = "Gold belongs to no bonus, so commerce rules out local deployments."
        yield _fault("local_deployments", "local_deployments_with_commerce", message)
    paying = Counter(land for bonus in atlas.paying_bonuses for land in bonus.territories)
    if shared := [territory for territory, bonuses in paying.items() if bonuses > 1]:
        message = f"Territory {shared[0]} lies in two bonuses that pay. Set one's value to 0."
        yield _fault("local_deployments", "overlapping_bonuses", message)


def _check_cards(settings: Settings, atlas: Atlas) -> Iterator[Fault]:
    minimums = sum(card.minimum_per_turn for card in settings.cards.in_game().values())
    if minimums > settings.pieces_per_turn:
        message = f"The cards' minimums add up to {minimums} pieces, which is more than this."
        yield _fault("pieces_per_turn", "minimums_exceed_pieces", message)


def _check_clock(settings: Settings, atlas: Atlas) -> Iterator[Fault]:
    direct, automatic = settings.direct_boot_seconds, settings.auto_boot_seconds
    if direct and automatic and direct > automatic:
        message = "This cannot be longer than auto_boot_seconds."
        yield _fault("direct_boot_seconds", "direct_boot_after_auto_boot", message)


_CHECKS = (
    _check_map,
    _check_seats,
    _check_starts,
    _check_local_deployments,
    _check_cards,
    _check_clock,
)
