"""What each card may be played on."""

from dataclasses import dataclass, field

from warlog_engine import Seat
from warlog_games.conquest import orders
from warlog_games.conquest.game import Game
from warlog_games.conquest.knowledge import Knowledge
from warlog_games.conquest.state import NEUTRAL, Owner
from warlog_games.conquest.unit_moves import among, may_fly

Problem = tuple[str, str]
"""The rule that an order breaks, and a message."""


@dataclass
class Flown:
    """Who the airlifts so far in a list name."""

    commander: bool = False
    units: set[str] = field(default_factory=set)


def play_problem(known: Knowledge, play: orders.Play, flown: Flown) -> Problem | None:
    game, seat = known.game, known.seat
    match play:
        case orders.Airlift():
            return _airlift_problem(known, play)
        case orders.Blockade() | orders.EmergencyBlockade():
            return _giving_up_problem(known, play.territory, commander_is_gone=False)
        case orders.Gift() if play.seat in gift_receivers(game, seat):
            return _gift_problem(known, play.territory, flown)
        case orders.Gift():
            return "invalid_seat", "A gift goes to another seat that is still in the game."
        case orders.Bomb() if not _may_bomb(known, play.territory):
            return "invalid_target", "Bomb a territory next to yours that your side does not hold."
        case orders.Spy() if play.seat not in spy_targets(game, seat):
            return "invalid_seat", "Spy on an opponent that is still in the game."
        case orders.Sanctions() if not game.is_playing(play.seat):
            return "invalid_seat", "Sanction a seat that is still in the game."
        case orders.Diplomacy() if not _are_opponents(game, *play.seats):
            return "invalid_seat", "Name two opponents that are still in the game."
        case orders.Surveillance() if play.bonus not in game.atlas.bonuses:
            return "unknown_bonus", f"The map has no bonus {play.bonus}."
    return None


def foreign_problem(game: Game, seat: Seat, territory: int) -> Problem | None:
    if game.owner(territory) != seat:
        return "not_your_territory", f"Territory {territory} is not yours."
    return None


def absence_problem(
    known: Knowledge, order: orders.Move | orders.Airlift, after_moving: bool = False
) -> Problem | None:
    if order.commander and not known.may_have_commander(order.source, after_moving):
        return "commander_elsewhere", f"You have no commander on territory {order.source}."
    for unit in order.units:
        if not known.may_have_unit(unit, order.source, after_moving):
            return "unit_elsewhere", f"You have no unit {unit} on territory {order.source}."
    return None


def gift_receivers(game: Game, seat: Seat) -> list[Seat]:
    return [player.seat for player in game.playing() if player.seat != seat]


def spy_targets(game: Game, seat: Seat) -> list[Owner]:
    rules = game.settings.cards.spy
    neutral = [NEUTRAL] if rules and rules.on_neutral else []
    return neutral + [other for other in game.players if _are_opponents(game, seat, other)]


def _are_opponents(game: Game, one: Seat, other: Seat) -> bool:
    return game.is_playing(one) and game.is_playing(other) and not game.sides.together(one, other)


def _may_bomb(known: Knowledge, territory: int) -> bool:
    return not known.is_friendly(territory) and known.game.borders_on(known.seat, territory)


def _airlift_problem(known: Knowledge, airlift: orders.Airlift) -> Problem | None:
    if problem := foreign_problem(known.game, known.seat, airlift.source):
        return problem
    if airlift.source == airlift.target or not known.is_friendly(airlift.target):
        return "invalid_target", "An airlift goes to another territory that your side holds."
    if not (airlift.armies or airlift.commander or airlift.units):
        return "nothing_sent", "Give armies, the commander or units."
    if problem := absence_problem(known, airlift):
        return problem
    to_teammate = known.game.owner(airlift.target) != known.seat
    if airlift.commander and to_teammate:
        return "commander_must_stay", "A commander cannot go to another seat."
    for unit in among(known.units(airlift.source), airlift.units):
        if not may_fly(unit, to_teammate):
            return "unit_must_stay", f"Unit {unit.id} cannot be airlifted there."
    return None


def _gift_problem(known: Knowledge, territory: int, flown: Flown) -> Problem | None:
    if problem := _giving_up_problem(known, territory, flown.commander):
        return problem
    for unit in known.units(territory):
        if not unit.can_be_gifted and unit.id not in flown.units:
            return "unit_must_stay", f"Unit {unit.id} cannot be gifted."
    return None


def _giving_up_problem(known: Knowledge, territory: int, commander_is_gone: bool) -> Problem | None:
    if problem := foreign_problem(known.game, known.seat, territory):
        return problem
    if known.has_commander(territory) and not commander_is_gone:
        return "commander_must_stay", "You cannot give up your commander's territory."
    return None
