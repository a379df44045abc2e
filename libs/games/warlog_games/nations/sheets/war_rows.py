"""The Wars tab: wars that are already under way."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from warlog_games.nations import limits
from warlog_games.nations.game import Game
from warlog_games.nations.sheets import values
from warlog_games.nations.sheets.columns import words
from warlog_games.nations.sheets.findings import Findings
from warlog_games.nations.sheets.tables import Row, Sheet
from warlog_games.nations.sheets.values import Names
from warlog_games.nations.state import Aim, War

_AIMS: Mapping[str, Aim] = {
    **dict.fromkeys(("puppet", "puppeting"), "puppet"),
    **dict.fromkeys(("annex", "annexation"), "annex"),
    **dict.fromkeys(("seize bases", "bases", "steal bases", "military bases"), "seize_bases"),
}


def read_wars(sheet: Sheet, game: Game, findings: Findings) -> None:
    """A war is known by its first attacker and its first defender."""
    nations, state = Names("nation", game.nations), game.state
    none: list[str] = []
    for row in sheet.rows("wars"):
        attackers = row.get("attackers", nations.several, none)
        defenders = row.get("defenders", nations.several, none)
        if not (attackers and defenders):
            continue
        war = game.war_between(attackers[0], defenders[0])
        others = {
            game.war_between(a, d) is war
            for a in attackers
            for d in defenders
            if game.war_between(a, d)
        }
        if set(attackers) & set(defenders) or False in others:
            message = "A nation is on both sides, or already fights the other side in another war."
            findings.error("bad_sides", message, row.cells["defenders"])
            continue
        if war is None:
            findings.limit(len(state.wars) + 1, limits.WARS, "wars", row.cells["attackers"])
            state.last_war += 1
            war = War(state.last_war, attackers, defenders, "puppet", state.day)
            state.wars.append(war)
        war.attackers, war.defenders = attackers, defenders
        _read_course(game, war, row)
    for province in state.provinces:
        conquest = province.conquest
        if conquest and conquest.war is None and province.controller:
            war = game.war_between(province.controller, conquest.taken_from)
            if war and conquest.day >= war.first_day:
                province.conquest = replace(conquest, war=war.id)


def _read_course(game: Game, war: War, row: Row) -> None:
    aim = row.get("aim", partial(values.text, longest=limits.TEXT_CHARACTERS), "")
    if aim and aim != war.aim_text:
        war.aim = _AIMS.get(words(aim), "other")
        if war.aim == "other":
            war.aim_text = aim
    day = row.get("day", partial(values.whole, most=limits.DAY, least=1), None)
    if day is not None and war.first_day != game.day - day + 1:
        war.first_day = game.day - day + 1
        war.exhausted = war.nations if day > game.settings.exhaustion.eco_from_day else []
    if (losses := row.get("defender_losses", values.whole, None)) is not None:
        war.units_lost[war.defenders[0]] = losses
        if not losses:
            del war.units_lost[war.defenders[0]]
