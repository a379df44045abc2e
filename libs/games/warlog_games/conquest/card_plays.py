"""What each card does when its phase comes. The airlift, which moves armies, is in `moves`."""

from msgspec.structs import replace

from warlog_engine import Seat
from warlog_games.conquest import orders
from warlog_games.conquest.arithmetic import percent_of
from warlog_games.conquest.events import (
    Blockaded,
    Bombed,
    CardExpired,
    CardPlayed,
    Event,
    Failure,
    Gifted,
)
from warlog_games.conquest.game import Game
from warlog_games.conquest.limits import LARGEST_STACK, MOST_ACTIVE_CARDS
from warlog_games.conquest.state import NEUTRAL, ActiveCard
from warlog_games.conquest.turn import Turn
from warlog_games.conquest.unit_moves import give_units


def take_effect(turn: Turn, seat: Seat, play: orders.Play) -> Failure | None:
    match play:
        case orders.Reinforcement():
            turn.free_armies[seat] += play.armies
        case orders.OrderPriority():
            turn.priority[seat] += 1
        case orders.Blockade() | orders.EmergencyBlockade():
            return _blockade(turn, seat, play)
        case orders.Gift():
            return _gift(turn, seat, play)
        case orders.Bomb():
            return _bomb(turn, seat, play)
        case _ if isinstance(play, orders.TimedPlay):
            return _activate(
                turn, seat, play, getattr(turn.game.settings.cards, play.card).duration
            )
        case orders.CustomPlay():
            duration = turn.game.settings.cards.custom[play.card].duration
            return None if duration is None else _activate(turn, seat, play, duration)
    return None


def tell_play(game: Game, report: CardPlayed | CardExpired) -> None:
    audience = game.sight.of_play(report.seat, report.play)
    event = Event(report, audience)
    if isinstance(report.play, orders.CustomPlay):
        event = replace(event, payload_hidden_from=audience & ~game.side_audience(report.seat))
    game.events.append(event)


def expire_cards(game: Game) -> None:
    state = game.state
    for card in state.active_cards:
        if card.last_round <= state.round:
            tell_play(game, CardExpired(card.seat, card.play))
    state.active_cards = [card for card in state.active_cards if card.last_round > state.round]


def _activate(
    turn: Turn, seat: Seat, play: orders.TimedPlay | orders.CustomPlay, duration: int
) -> Failure | None:
    game = turn.game
    if not all(named == NEUTRAL or game.is_playing(named) for named in orders.seats_named(play)):
        return "invalid_target"
    if turn.active_card_counts[seat] >= MOST_ACTIVE_CARDS:
        return "too_many_active_cards"
    turn.active_card_counts[seat] += 1
    game.state.active_cards.append(ActiveCard(seat, play, game.state.round + duration))
    if not isinstance(play, orders.CustomPlay):
        game.sight.reveal(seat, play)
    return None


def _blockade(
    turn: Turn, seat: Seat, play: orders.Blockade | orders.EmergencyBlockade
) -> Failure | None:
    game, territory = turn.game, play.territory
    if failure := _cannot_give_up(game, seat, territory):
        return failure
    before = game.armies(territory)
    multiplied = percent_of(before, getattr(game.settings.cards, play.card).multiply_percent)
    armies = min(multiplied, max(before, LARGEST_STACK))
    _give_up(turn, Blockaded(seat, territory, armies), NEUTRAL)
    game.set_armies(territory, armies)
    turn.spent.pop(territory, None)
    return None


def _gift(turn: Turn, seat: Seat, play: orders.Gift) -> Failure | None:
    game = turn.game
    if failure := _cannot_give_up(game, seat, play.territory):
        return failure
    if play.seat == seat or not game.is_playing(play.seat):
        return "invalid_target"
    units = game.units(play.territory)
    if not all(unit.can_be_gifted for unit in units):
        return "unit_present"
    _give_up(turn, Gifted(seat, play.territory, play.seat), play.seat)
    give_units(game, play.territory, units, play.seat)
    if not game.settings.multi_attack:
        turn.spent[play.territory] = game.armies(play.territory)
        turn.spent_units.update(unit.id for unit in units)
    return None


def _cannot_give_up(game: Game, seat: Seat, territory: int) -> Failure | None:
    if game.owner(territory) != seat:
        return "territory_lost"
    return "commander_present" if game.has_commander(territory) else None


def _give_up(turn: Turn, report: Blockaded | Gifted, receiver: int) -> None:
    game = turn.game
    saw_before = game.sight.of_armies(report.territory)
    game.tell(report, saw_before | game.sight.once_held_by(receiver, report.territory))
    turn.hand_over({report.territory: receiver})


def _bomb(turn: Turn, seat: Seat, play: orders.Bomb) -> Failure | None:
    game, territory = turn.game, play.territory
    if not _can_bomb(game, seat, territory):
        return "invalid_target"
    killed = game.armies(territory) - game.armies(territory) // 2
    turn.kill(territory, killed)
    # A bomber without sight of the target would learn its armies from the number killed.
    game.tell(Bombed(seat, territory, killed), game.sight.of_armies(territory))
    return None


def _can_bomb(game: Game, seat: Seat, territory: int) -> bool:
    return not game.is_friend(seat, game.owner(territory)) and game.borders_on(seat, territory)
