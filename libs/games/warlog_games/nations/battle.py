"""One unit against one."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from warlog_engine import Seat, Table
from warlog_games.nations import forces
from warlog_games.nations.events import BattleFought, Death, Detail, Modifier, Roll, UnitMoved
from warlog_games.nations.game import Game
from warlog_games.nations.hooks import BattleCall
from warlog_games.nations.modifiers import attack_modifiers, defence_modifiers, total
from warlog_games.nations.settings import BattleSettings, Defeat
from warlog_games.nations.state import Province, Unit


class Contest(NamedTuple):
    """A note for auditors of the seats in a battle."""

    attacker: Seat
    defender: Seat


def defenders_of(game: Game, province: Province, attacker: str) -> list[Unit]:
    """The unit that stands comes first: the best by effective BP, and of those the oldest."""
    present = [unit for unit in game.state.units if unit.province == province.name]
    hostile = [unit for unit in present if game.war_between(attacker, unit.nation)]
    return sorted(hostile, key=lambda unit: -total(defence_modifiers(game, unit)))


def defeat_by(margin: int, rules: BattleSettings) -> Defeat | None:
    return next((row for row in reversed(rules.defeats) if margin >= row.margin), None)


def fight(
    game: Game, attacker: Unit, province: Province, defenders: Sequence[Unit], table: Table
) -> bool:
    """Whether the attacker has cleared the province."""
    defender, *others = defenders
    call = BattleCall(
        game,
        province,
        (attacker, attack_modifiers(game, attacker, province, defender.nation)),
        (defender, defence_modifiers(game, defender)),
    )
    seats = Contest(game.nations[attacker.nation].seat, game.nations[defender.nation].seat)
    table.clerk.note(seats)
    table.clerk.concern(*seats)
    table.hooks.run(call)
    if game.settings.ammo:
        ammo = game.unit_types[attacker.type].ammo_per_attack
        game.book(attacker.nation, "ammo", -ammo, "attack", Detail(units=(attacker.id,)))
    pushed = [unit for unit in others if _fall_back(game, unit, province, "pushed")]
    standing = [unit for unit in defenders if unit not in pushed]

    attack = _roll(game, attacker, call.modifiers("attacker"), table)
    defence = _roll(game, defender, call.modifiers("defender"), table)
    margin, has_won = abs(attack.total - defence.total), attack.total > defence.total
    defeat = defeat_by(margin, game.settings.battle)
    if defeat is None:
        game.events.append(BattleFought(province.name, attack, defence, margin, None, None, 0))
        _call_off(game, attacker, province)
        return False

    winner: Literal["attacker", "defender"] = "attacker" if has_won else "defender"
    game.events.append(
        BattleFought(province.name, attack, defence, margin, winner, defeat.fate, defeat.eco)
    )
    loser = defender if has_won else attacker
    game.book(
        loser.nation, "eco", -defeat.eco, "defeat", Detail(province=province.name, margin=margin)
    )
    if has_won:
        _dislodge(game, province, standing, pushed, defeat)
    elif defeat.fate == "retreats":
        _call_off(game, attacker, province)
    else:
        _kill(game, attacker, "battle")
    return has_won


def _roll(game: Game, unit: Unit, modifiers: tuple[Modifier, ...], table: Table) -> Roll:
    die = 1 + table.dice.below("battle", game.settings.battle.die)
    return Roll(unit.nation, unit.id, unit.type, die, modifiers, die + total(modifiers))


def _dislodge(
    game: Game, province: Province, standing: list[Unit], pushed: list[Unit], defeat: Defeat
) -> None:
    for unit in standing:
        if defeat.fate != "retreats":
            _kill(game, unit, "battle")
        elif not _fall_back(game, unit, province, "retreat"):
            _kill(game, unit, "no_retreat")
    for unit in pushed if defeat.fate == "routed" else ():
        _kill(game, unit, "rout")


def _call_off(game: Game, unit: Unit, province: Province) -> None:
    """The attacker is back where it set out from, which for a landing is offshore."""
    if unit.voyage:
        unit.voyage.repelled = True
    game.events.append(
        UnitMoved(unit.nation, unit.id, unit.type, province.name, unit.province, "retreat")
    )


def _fall_back(
    game: Game, unit: Unit, province: Province, how: Literal["pushed", "retreat"]
) -> bool:
    """To its own nation's province before a friend's, and to the capital before the rest."""
    nearby = (game.provinces[name] for name in province.neighbours)
    refuges = [each for each in nearby if game.are_friends(unit.nation, each.controller)]
    if refuges:
        capital = game.nations[unit.nation].capital
        best = min(refuges, key=lambda at: (at.controller != unit.nation, at.name != capital))
        forces.place(game, unit, best.name, how)
    return bool(refuges)


def _kill(game: Game, unit: Unit, cause: Death) -> None:
    forces.remove(game, unit, cause)
    if game.settings.battle.pay_for_killed_units:
        cost = game.unit_types[unit.type].eco_when_killed
        game.book(unit.nation, "eco", -cost, "unit_killed", Detail(units=(unit.id,)))
