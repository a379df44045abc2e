"""Attacks, transfers and airlifts: first what they come to, then carrying that out."""

from warlog_engine import Seat
from warlog_games.conquest.arithmetic import percent_of
from warlog_games.conquest.combat import Force, Outcome, fight
from warlog_games.conquest.events import (
    Airlifted,
    Attacked,
    Audience,
    CommanderKilled,
    Event,
    Failure,
    Transferred,
)
from warlog_games.conquest.orders import Airlift, Move
from warlog_games.conquest.turn import Turn


def plan_move(turn: Turn, seat: Seat, move: Move) -> Outcome | Failure:
    game = turn.game
    if game.owner(move.source) != seat:
        return "territory_lost"
    defender = game.owner(move.target)
    is_friendly = defender == seat or (game.is_friend(seat, defender) and not move.attack_teammates)
    if is_friendly and move.mode == "attack_only":
        return "not_an_attack"
    if not is_friendly and move.mode == "transfer_only":
        return "not_a_transfer"
    if turn.at_peace(seat, defender):
        return "diplomacy"

    sent = _force_sent(turn, seat, move, commander_may_go=defender == seat or not is_friendly)
    if sent.is_empty:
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
    sent = Force(min(airlift.armies, movable.armies), commander)
    return "no_armies" if sent.is_empty else Outcome(sent)


def battle(turn: Turn, move: Move | Airlift, attackers: Force) -> Outcome:
    game = turn.game
    defenders = Force(game.armies(move.target), game.has_commander(move.target))
    return fight(
        attackers, defenders, game.settings, turn.dice, f"battle {move.source} {move.target}"
    )


def carry_out_move(turn: Turn, seat: Seat, move: Move, outcome: Outcome) -> None:
    game, sent = turn.game, outcome.sent
    own_side = game.sides.audience[seat]
    at_source = own_side | game.sight.of_armies(move.source)
    at_target = own_side | game.sight.of_armies(move.target)
    if outcome.captured:
        at_target |= game.sight.of_land_owned_by(seat)
    audience = at_source | at_target
    report: Attacked | Transferred
    if outcome.is_attack:
        killed = outcome.attackers_killed.armies, outcome.defenders_killed.armies
        report = Attacked(seat, move.source, move.target, *sent, *killed, outcome.captured)
    else:
        report = Transferred(seat, move.source, move.target, *sent)
    game.events.append(Event(report, audience, audience & ~at_source, audience & ~at_target))

    if outcome.is_attack:
        _attack(turn, seat, move, outcome, at_target)
    else:
        _march(turn, seat, move, sent, is_spent=True)


def carry_out_airlift(turn: Turn, seat: Seat, airlift: Airlift, outcome: Outcome) -> None:
    sight = turn.game.sight
    audience = sight.of_armies(airlift.source) | sight.of_armies(airlift.target)
    turn.game.tell(Airlifted(seat, airlift.source, airlift.target, *outcome.sent), audience)
    _march(turn, seat, airlift, outcome.sent, is_spent=True)


def _force_sent(turn: Turn, seat: Seat, move: Move, commander_may_go: bool) -> Force:
    movable = turn.movable(seat, move.source)
    commander = movable.commander and commander_may_go
    if turn.game.settings.no_split:
        return Force(movable.armies, commander)
    asked = percent_of(movable.armies, move.percent) if move.percent else move.armies
    return Force(min(asked, movable.armies), commander and move.commander)


def _attack(turn: Turn, seat: Seat, move: Move, outcome: Outcome, witnesses: Audience) -> None:
    game = turn.game
    defender = game.owner(move.target)
    game.add_armies(move.source, -outcome.attackers_killed.armies)
    turn.kill(move.target, outcome.defenders_killed.armies)
    for owner, killed in ((seat, outcome.attackers_killed), (defender, outcome.defenders_killed)):
        if killed.commander:
            game.tell(CommanderKilled(owner), witnesses)
            turn.kill_commander(owner)

    survivors = outcome.sent.without(outcome.attackers_killed)
    is_spent = not game.settings.multi_attack
    if outcome.captured:
        if not game.sides.together(seat, defender):
            turn.capturers.add(seat)
        turn.hand_over({move.target: seat})
        _march(turn, seat, move, survivors, is_spent)
    elif is_spent:
        _spend(turn, seat, move.source, survivors)


def _march(turn: Turn, seat: Seat, order: Move | Airlift, force: Force, is_spent: bool) -> None:
    turn.game.add_armies(order.source, -force.armies)
    turn.game.add_armies(order.target, force.armies)
    if force.commander:
        turn.game.players[seat].commander = order.target
    if is_spent:
        _spend(turn, seat, order.target, force)


def _spend(turn: Turn, seat: Seat, territory: int, force: Force) -> None:
    turn.spent[territory] += force.armies
    if force.commander:
        turn.spent_commanders.add(seat)
