"""Laying a sheet over a world: an empty one for a new game, or a running one."""

from collections.abc import Mapping, Sequence

from warlog_games.conquest.maps.plain_text import quoted
from warlog_games.nations import land
from warlog_games.nations.game import Game
from warlog_games.nations.integrity import flaws
from warlog_games.nations.sheets.findings import Findings
from warlog_games.nations.sheets.geography import share_out
from warlog_games.nations.sheets.province_rows import read_occupations, read_provinces
from warlog_games.nations.sheets.tables import Row, Sheet
from warlog_games.nations.sheets.unit_rows import UnitReader, read_unit_types
from warlog_games.nations.sheets.values import Names
from warlog_games.nations.sheets.war_rows import read_wars
from warlog_games.nations.state import Nation


def merge_the_rest(
    sheet: Sheet,
    game: Game,
    nation_rows: Sequence[tuple[Nation, Row]],
    regions: Mapping[str, Sequence[str]],
    findings: Findings,
) -> None:
    """Every tab but the nations' own. Each stage needs the one before it to be sound."""
    state = game.state
    read_provinces(sheet, state, regions, findings)
    findings.stop_if_wrong()
    game.reindex()
    _read_capitals(game, nation_rows, findings)
    read_unit_types(sheet, game, findings)
    read_wars(sheet, game, findings)
    read_occupations(sheet, state)
    findings.stop_if_wrong()
    UnitReader(game, findings).read(sheet)
    findings.stop_if_wrong()
    if flaw := next(flaws(state, game.settings.unit_types), None):
        findings.stop("invalid_world", flaw)
    for nation in state.nations:
        if nation.capital is None:
            findings.warn("no_land", f"{quoted(nation.name)} has no province, so it cannot play.")
    if idle := sum(province.controller is None for province in state.provinces):
        findings.warn("no_owner", f"Provinces with no owner are out of play: {idle:,} of them.")


def _read_capitals(game: Game, rows: Sequence[tuple[Nation, Row]], findings: Findings) -> None:
    state, names = game.state, Names("province", game.provinces)
    for nation, row in rows:
        nation.capital = row.get("capital", names.one, nation.capital)
    findings.stop_if_wrong()
    if not any(province.controller for province in state.provinces):
        if len(state.provinces) < len(state.nations):
            findings.stop("too_few_provinces", "There are more nations than provinces.")
        share_out(state.provinces, state.nations)
        findings.warn("shared_out", "No province has an owner, so the land is shared out by size.")
    for nation, row in rows:
        capital, cell = nation.capital, row.cells.get("capital")
        if capital and cell and cell.text and game.provinces[capital].homeland != nation.name:
            message = f"{quoted(capital)} does not belong to {quoted(nation.name)}."
            findings.error("foreign_capital", message, cell)
    land.settle_capitals(state)
