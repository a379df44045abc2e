"""Attacks, transfers and airlifts: first what they come to, then carrying that out."""

from msgspec.structs import astuple

from warlog_engine import Seat
from warlog_games.conquest.arithmetic import percent_of
from warlog_games.conquest.combat import NO_FORCE, Force, Outcome, fight
from warlog_games.conquest.events import (
    Airlifted,
    Attacked,
    Audience,
    CommanderKilled,
    Event,
    Failure,
    Transferred,
)
from warlog_games.conquest.game import Game
from warlog_games.conquest.minutes import Fought, Mustered
from warlog_games.conquest.orders import Airlift, Move
from warlog_games.conquest.turn import Turn
from warlog_games.conquest.unit_moves import among, give_units, harm_units, march_units, may_fly


def plan_move(turn: Turn, seat: Seat, move: Move) -> Outcome | Failure:
    game = turn.game
    if game.owner(move.source) != seat:
        return "territory_lost"
    defender = game.owner(move.target)
    is_friendly = defender == seat or is_transfer(game, seat, move)
    if move.mode == ("attack_only" if is_friendly else "transfer_only"):
        return "not_an_attack" if is_friendly else "not_a_transfer"
    if turn.pacts and turn.at_peace(seat, defender):
        return "diplomacy"

    movable = turn.movable(seat, move.source)
    sent = _force_sent(game, move, movable, is_friendly and defender != seat)
    if turn.clerk.takes_minutes:
        spent = turn.spent.get(move.source, 0)
        turn.clerk.note(Mustered(game.armies(move.source), spent, movable.armies, sent))
        turn.clerk.concern(defender)
    if sent == NO_FORCE:
        return "no_armies"
    return Outcome(sent) if is_friendly else battle(turn, move, sent)


def plan_airlift(turn: Turn, seat: Seat, airlift: Airlift) -> Outcome | Failure:
    game = turn.game
    if game.owner(airlift.source) != seat:
        return "territory_lost"
    receiver = game.owner(airlift.target)
    if not game.is_friend(seat, receiver):
        return "invalid_target"
    movable = turn.movable(seat, airlift.source)
    commander = airlift.commander and movable.commander and receiver == seat
    named = among(movable.units, airlift.units)
    units = tuple(unit for unit in named if may_fly(unit, to_teammate=receiver != seat))
    sent = Force(min(airlift.armies, movable.armies), commander, units)
    return "no_armies" if sent.is_empty else Outcome(sent)


def is_transfer(game: Game, seat: Seat, order: Move | Airlift) -> bool:
    holder = game.owner(order.target)
    if holder == seat or isinstance(order, Airlift):
        return True
    return bool(game.sides.team) and game.is_friend(seat, holder) and not order.attack_teammates


def battle(turn: Turn, move: Move | Airlift, attackers: Force) -> Outcome:
    game = turn.game
    defenders = Force(
        game.armies(move.target), game.has_commander(move.target), game.units(move.target)
    )
    purpose = f"battle {move.source} {move.target}"
    outcome = fight(attackers, defenders, game.settings, turn.dice, purpose)
    turn.clerk.note(Fought(game.owner(move.target), outcome))
    return outcome


def carry_out_move(turn: Turn, seat: Seat, move: Move, outcome: Outcome) -> None:
    game, sent, captured = turn.game, outcome.sent, outcome.captured
    at_source = game.sight.of_deed(seat, move.source)
    at_target = game.sight.of_deed(seat, move.target)
    if captured or (sent.units and not outcome.is_attack):
        holder = seat if captured else game.owner(move.target)
        arriving = sent.without(outcome.attackers_killed).units
        at_target |= game.sight.once_held_by(holder, move.target, arriving)
    audience = at_source | at_target
    report = _report(seat, move, outcome)
    game.events.append(Event(report, audience, audience & ~at_source, audience & ~at_target))

    if outcome.is_attack:
        _attack(turn, seat, move, outcome, at_target)
    else:
        _transfer(turn, seat, move, sent)


def carry_out_airlift(turn: Turn, seat: Seat, airlift: Airlift, outcome: Outcome) -> None:
    sight = turn.game.sight
    audience = sight.of_armies(airlift.source) | sight.of_armies(airlift.target)
    report = Airlifted(seat, airlift.source, airlift.target, *astuple(outcome.sent))
    turn.game.tell(report, audience)
    _transfer(turn, seat, airlift, outcome.sent)


def _force_sent(game: Game, move: Move, movable: Force, to_teammate: bool) -> Force:
    armies, commander, units = movable.armies, movable.commander, movable.units
    if to_teammate:
        commander, units = False, tuple(unit for unit in units if unit.transfers_to_teammate)
    if game.settings.no_split:
        return Force(armies, commander, units)
    asked = percent_of(armies, move.percent) if move.percent else move.armies
    named = among(units, move.units) if move.units else ()
    return Force(asked if asked < armies else armies, commander and move.commander, named)


def _report(seat: Seat, move: Move, outcome: Outcome) -> Attacked | Transferred:
    sent = outcome.sent
    if not outcome.is_attack:
        return Transferred(seat, move.source, move.target, sent.armies, sent.commander, sent.units)
    attackers_killed, defenders_killed = outcome.attackers_killed, outcome.defenders_killed
    return Attacked(
        seat=seat,
        source=move.source,
        target=move.target,
        armies=sent.armies,
        commander=sent.commander,
        attackers_killed=attackers_killed.armies,
        defenders_killed=defenders_killed.armies,
        captured=outcome.captured,
        units=sent.units,
        attacking_units_killed=attackers_killed.units,
        defending_units_killed=defenders_killed.units,
        wounds=outcome.wounds,
    )


def _attack(turn: Turn, seat: Seat, move: Move, outcome: Outcome, witnesses: Audience) -> None:
    game = turn.game
    defender = game.owner(move.target)
    game.add_armies(move.source, -outcome.attackers_killed.armies)
    turn.kill(move.target, outcome.defenders_killed.armies)
    for owner, killed in ((seat, outcome.attackers_killed), (defender, outcome.defenders_killed)):
        if killed.commander:
            game.tell(CommanderKilled(owner), witnesses)
            turn.kill_commander(owner)
    if outcome.sent.units or outcome.defenders.units:
        _harm_units(turn, move, outcome, witnesses)

    survivors = outcome.sent.without(outcome.attackers_killed)
    is_spent = not game.settings.multi_attack
    if outcome.captured:
        if not game.sides.together(seat, defender):
            turn.capturers.add(seat)
        turn.hand_over({move.target: seat}, witnesses)
        _march(turn, seat, move, survivors, is_spent)
    elif is_spent:
        _spend(turn, seat, move.source, survivors)


def _harm_units(turn: Turn, move: Move, outcome: Outcome, witnesses: Audience) -> None:
    game = turn.game
    sides = (move.source, outcome.attackers_killed), (move.target, outcome.defenders_killed)
    for territory, killed in sides:
        harm_units(game, territory, killed.units, outcome.wounds)
        for unit in killed.units:
            if unit.kind == "commander" and game.is_playing(unit.owner):
                game.tell(CommanderKilled(unit.owner), witnesses)
                turn.doom(unit.owner)


def _transfer(turn: Turn, seat: Seat, order: Move | Airlift, force: Force) -> None:
    _march(turn, seat, order, force, is_spent=True)
    if force.units and turn.game.owner(order.target) != seat:
        give_units(turn.game, order.target, force.units, turn.game.owner(order.target))


def _march(turn: Turn, seat: Seat, order: Move | Airlift, force: Force, is_spent: bool) -> None:
    game = turn.game
    game.add_armies(order.source, -force.armies)
    game.add_armies(order.target, force.armies)
    if force.commander:
        game.set_commander(seat, order.target)
    if force.units:
        march_units(game, order.source, order.target, force.units)
    if is_spent:
        _spend(turn, seat, order.target, force)


def _spend(turn: Turn, seat: Seat, territory: int, force: Force) -> None:
    turn.spent[territory] += force.armies
    if force.commander:
        turn.spent_commanders.add(seat)
    if force.units:
        turn.spent_units.update(unit.id for unit in force.units)
