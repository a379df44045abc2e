"""A new world from a host's files: a sheet, a map of `conquest`, or both."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import msgspec

from warlog_engine import Dice, MapReading, RefusalError, validated
from warlog_events.text import read_text
from warlog_games.conquest.maps.generator import generate_map
from warlog_games.conquest.maps.invented_names import Namer
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.maps.reading import read_map
from warlog_games.nations import land, limits
from warlog_games.nations.game import Game
from warlog_games.nations.integrity import flaws
from warlog_games.nations.settings import UNIT_TYPES, Settings
from warlog_games.nations.sheets import geography, values
from warlog_games.nations.sheets.columns import SheetOptions
from warlog_games.nations.sheets.findings import Findings
from warlog_games.nations.sheets.geography import Geography
from warlog_games.nations.sheets.merging import merge_the_rest
from warlog_games.nations.sheets.nation_rows import read_nations, usual_nation
from warlog_games.nations.sheets.tables import Row, Sheet, looks_like_a_sheet, read_tables
from warlog_games.nations.state import Nation, State, World

_CODE = "invalid_map"
_INVENTED_NATIONS = 6
_USUAL_NAME = "The world"


def is_sheet(data: bytes) -> bool:
    return looks_like_a_sheet(data, SheetOptions())


def read_world(
    data: bytes, companion: bytes | None, typed_options: Mapping[str, Any]
) -> MapReading[World]:
    options, findings = validated(SheetOptions, typed_options, _CODE), Findings(_CODE)
    if stored := _stored_world(data, findings):
        return _reading(stored, findings)
    files = [data] if companion is None else [data, companion]
    others = [each for each in files if not looks_like_a_sheet(each, options)]
    game_map = _conquest_map(others, findings)
    sheet = Sheet()
    for each in files:
        if game_map is None or each not in others:
            read_tables(each, options, findings, sheet)
    return _reading(_world(sheet, game_map, findings), findings)


def _world(sheet: Sheet, game_map: Map | None, findings: Findings) -> World:
    state, name = State(1, [], []), game_map.name if game_map else ""
    for row in sheet.rows("world"):
        name = row.get("name", values.text, name)
        state.day = row.get("day", partial(values.whole, most=limits.DAY - 1, least=1), 1)
    rows = read_nations(sheet, state, findings)
    findings.stop_if_wrong()
    if game_map and not sheet.tables:
        state.nations = _invented_nations(min(_INVENTED_NATIONS, len(game_map.territories)))
        findings.warn("no_nations", "There is no sheet beside the map, so the nations are made up.")
    if not state.nations:
        findings.stop("no_nations", 'The sheet lists no nation. It needs a column "Nation".')
    if game_map:
        drawn = geography.geography_of(game_map)
    elif sheet.rows("provinces"):
        drawn = Geography([], {}, {}, 0, 0)
    else:
        drawn = _invented_land(state.nations, rows)
        findings.warn("no_provinces", "The sheet has no provinces, so a map is made up for it.")
    state.provinces = drawn.provinces
    merge_the_rest(sheet, Game(Settings(), state), rows, drawn.regions, findings)
    if not drawn.shapes:
        drawn = geography.laid_out(state.provinces)
    return World(name or _USUAL_NAME, state, drawn.shapes, drawn.width, drawn.height)


def _conquest_map(files: Sequence[bytes], findings: Findings) -> Map | None:
    """None if the files are no map either, so that the sheet's reader says what it misses."""
    if not files:
        return None
    try:
        reading = read_map(*files)
    except RefusalError as refusal:
        if any(fault.rule == "unknown_format" for fault in refusal.faults):
            return None
        raise
    findings.warnings += reading.warnings
    return reading.map


def _invented_nations(count: int) -> list[Nation]:
    namer = Namer(Dice(b"nations"))
    return [usual_nation(namer.territory(), seat) for seat in range(1, count + 1)]


def _invented_land(nations: Sequence[Nation], rows: Sequence[tuple[Nation, Row]]) -> Geography:
    """Capitals take the names that the sheet gives them."""
    game_map = generate_map(sum(map(geography.usual_provinces, nations)), seed=len(nations))
    geography.share_out(geography.geography_of(game_map).provinces, nations)
    names = {nation.capital: row.get("capital", values.text, "") for nation, row in rows}
    renamed = tuple(
        msgspec.structs.replace(each, name=names.get(each.name) or each.name)
        for each in game_map.territories
    )
    drawn = geography.geography_of(msgspec.structs.replace(game_map, territories=renamed))
    places = {each.name: place for place, each in enumerate(game_map.territories)}
    for _, row in rows:
        row.cells.pop("capital", None)
    for nation in nations:
        nation.capital = drawn.provinces[places[nation.capital or ""]].name
    geography.share_out(drawn.provinces, nations)
    return drawn


def _stored_world(data: bytes, findings: Findings) -> World | None:
    """A world as a game's `map` route gives it."""
    if b'"stability_tenths"' not in data:
        return None
    try:
        world = msgspec.json.decode(read_text(data), type=World)
    except (msgspec.DecodeError, RecursionError) as error:
        findings.stop("malformed", f"This is not a stored world: {error}.")
    if flaw := next(flaws(world.start, UNIT_TYPES), None):
        findings.stop("invalid_world", flaw)
    if world.start.finished or not 1 <= world.start.day < limits.DAY:
        findings.stop("invalid_world", f"A world starts on a day from 1 to {limits.DAY - 1:,}.")
    land.settle_capitals(world.start)
    return world


def _reading(world: World, findings: Findings) -> MapReading[World]:
    state = world.start
    counts = {
        "nations": len(state.nations),
        "provinces": len(state.provinces),
        "units": len(state.units),
        "wars": len(state.wars),
    }
    return MapReading(world, "stats_sheet", counts, findings.warnings)
