"""A move's or an airlift's result, as mods change it."""

from msgspec.structs import asdict, replace

from warlog_engine import Seat
from warlog_games.conquest.combat import NO_FORCE, Force, Outcome
from warlog_games.conquest.events import Failure
from warlog_games.conquest.hooks.effects import ChangeResult
from warlog_games.conquest.hooks.validation import require
from warlog_games.conquest.moves import battle, is_transfer
from warlog_games.conquest.orders import Airlift, Move
from warlog_games.conquest.turn import Turn
from warlog_games.conquest.unit_moves import among

NO_CHANGE = ChangeResult()


def losses_named(change: ChangeResult) -> ChangeResult:
    return replace(change, armies=None, commander=None, units=None)


def laid_over(earlier: ChangeResult, later: ChangeResult) -> ChangeResult:
    named = {field: value for field, value in asdict(later).items() if value is not None}
    return replace(earlier, **named)


def with_force(
    turn: Turn, seat: Seat, order: Move | Airlift, fought: Outcome | None, change: ChangeResult
) -> Outcome | None:
    """What the rules make of the force that the change names. None if that is nobody."""
    game, before = turn.game, fought.sent if fought else NO_FORCE
    is_attack = not is_transfer(game, seat, order)
    require(is_attack or losses_named(change) == NO_CHANGE, "only an attack has losses")
    armies = before.armies if change.armies is None else change.armies
    present = game.armies(order.source)
    require(armies <= present, f"the source has only {present} armies")
    commander = before.commander if change.commander is None else change.commander
    stays_with_seat = is_attack or game.owner(order.target) == seat
    sent = Force(
        armies,
        commander and stays_with_seat and game.has_commander(order.source),
        before.units if change.units is None else among(game.units(order.source), change.units),
    )
    if sent == before:
        return fought
    if sent.is_empty:
        return None
    return battle(turn, order, sent) if is_attack else Outcome(sent)


def with_losses(fought: Outcome | None, named: ChangeResult) -> Outcome | Failure:
    """Losses stop at those who took part, and a wound that takes all of a unit's health kills."""
    if fought is None:
        return "no_armies"
    fighters = fought.sent.units + fought.defenders.units
    damage = dict(fought.wounds) if named.wounds is None else named.wounds
    fallen = fought.attackers_killed.units + fought.defenders_killed.units
    dead = {unit.id for unit in fallen} if named.units_killed is None else set(named.units_killed)
    hurt = [
        (unit.id, damage[unit.id], unit.health)
        for unit in fighters
        if damage.get(unit.id) and unit.health is not None
    ]
    dead |= {unit for unit, wound, health in hurt if wound >= health}

    def lost(force: Force, before: Force, armies: int | None, commander: bool | None) -> Force:
        return Force(
            before.armies if armies is None else min(armies, force.armies),
            before.commander if commander is None else commander and force.commander,
            among(force.units, dead),
        )

    attacking = named.attackers_killed, named.attacking_commander_killed
    defending = named.defenders_killed, named.defending_commander_killed
    return replace(
        fought,
        attackers_killed=lost(fought.sent, fought.attackers_killed, *attacking),
        defenders_killed=lost(fought.defenders, fought.defenders_killed, *defending),
        wounds=tuple((unit, wound) for unit, wound, _ in hurt if unit not in dead),
    )
