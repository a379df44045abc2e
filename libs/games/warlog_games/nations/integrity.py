"""What the rules take for granted of a world, checked for those that come from outside."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator

import msgspec

from warlog_engine import RefusalError, validated
from warlog_games.nations import limits
from warlog_games.nations.state import State
from warlog_games.nations.typed_settings import TypedUnitTypes


def flaws(state: State, usual_types: Collection[str]) -> Iterator[str]:
    """Take only the first: each check relies on those before it."""
    yield from _sizes(state)
    yield from _repeats(state)
    yield from _references(state, {*usual_types, *state.unit_types})
    yield from _holdings(state)
    yield from _loyalties(state)
    try:
        validated(TypedUnitTypes, msgspec.to_builtins(state.unit_types), "invalid_world")
    except RefusalError as refusal:
        yield f"Unit type {refusal.detail}"


def _sizes(state: State) -> Iterator[str]:
    if not state.nations:
        yield "A world needs a nation."
    for what, count, most in (
        ("nations", len(state.nations), limits.NATIONS),
        ("provinces", len(state.provinces), limits.PROVINCES),
        ("units", len(state.units), limits.UNITS),
        ("wars", len(state.wars), limits.WARS),
        ("ids", max(state.last_unit, state.last_war), limits.AMOUNT // 2),
    ):
        if count > most:
            yield f"A world has room for {most:,} {what}."


def _repeats(state: State) -> Iterator[str]:
    units = [*(each.id for each in state.units), *(each.id for each in state.recruits)]
    keys: dict[str, Iterable[Hashable]] = {
        "nation": (nation.name for nation in state.nations),
        "seat": (nation.seat for nation in state.nations),
        "province": (province.name for province in state.provinces),
        "unit": units,
        "war": (war.id for war in state.wars),
    }
    for what, values in keys.items():
        yield from (f"The {what} {key} comes twice." for key, n in Counter(values).items() if n > 1)
    if max(units, default=0) > state.last_unit or any(w.id > state.last_war for w in state.wars):
        yield "`last_unit` and `last_war` must be no lower than any id."


def _references(state: State, unit_types: Collection[str]) -> Iterator[str]:
    nations: list[str | None] = []
    provinces: list[str | None] = []
    for nation in state.nations:
        nations += [*nation.allies, *nation.far_from, nation.overlord]
        provinces.append(nation.capital)
    for province in state.provinces:
        nations += [province.owner, province.controller, province.homeland]
        provinces += province.neighbours
    for unit in state.units:
        nations.append(unit.nation)
        provinces += [unit.voyage.beach, unit.voyage.source] if unit.voyage else [unit.province]
    nations += [name for war in state.wars for name in war.nations + war.exhausted]
    nations += [name for each in state.territories for name in (each.occupier, each.nation)]
    nations += [recruit.nation for recruit in state.recruits]
    provinces += [recruit.province for recruit in state.recruits]
    types = [*(each.type for each in state.units), *(each.type for each in state.recruits)]
    for what, names, known in (
        ("nation", nations, {nation.name for nation in state.nations}),
        ("province", provinces, {province.name for province in state.provinces}),
        ("unit type", types, unit_types),
    ):
        yield from (f'There is no {what} called "{n}".' for n in names if n and n not in known)


def _holdings(state: State) -> Iterator[str]:
    for province in state.provinces:
        is_occupied = province.status == "occupied"
        if is_occupied != bool(province.conquest) or (is_occupied and not province.controller):
            yield f"{province.name} must be occupied exactly when it has a conquest."
        if is_occupied and province.controller == province.homeland:
            yield f"{province.name} cannot be occupied by its own nation."
    for unit in state.units:
        if (unit.province is None) == (unit.voyage is None):
            yield f"Unit {unit.id} must be either in a province or on a voyage."


def _loyalties(state: State) -> Iterator[str]:
    allies = {nation.name: nation.allies for nation in state.nations}
    for name, own in allies.items():
        if name in own or len(set(own)) < len(own) or any(name not in allies[a] for a in own):
            yield f"Each alliance of {name} must be listed once by each of its two nations."
    for war in state.wars:
        if not (war.attackers and war.defenders) or len(set(war.nations)) < len(war.nations):
            yield f"War {war.id} needs two sides, with each nation on one."
