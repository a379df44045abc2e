"""What each card does when its phase comes. The airlift, which moves armies, is in `moves`."""

from warlog_engine import Seat
from warlog_games.conquest import orders
from warlog_games.conquest.arithmetic import percent_of
from warlog_games.conquest.events import Blockaded, Bombed, CardExpired, Failure, Gifted
from warlog_games.conquest.game import Game
from warlog_games.conquest.limits import LARGEST_STACK, MOST_ACTIVE_CARDS
from warlog_games.conquest.state import NEUTRAL, ActiveCard
from warlog_games.conquest.turn import Turn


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
            return _activate(turn, seat, play)
    return None


def expire_cards(game: Game) -> None:
    state = game.state
    for card in state.active_cards:
        if card.last_round <= state.round:
            game.tell(CardExpired(card.seat, card.play), game.sight.of_play(card.seat, card.play))
    state.active_cards = [card for card in state.active_cards if card.last_round > state.round]


def _activate(turn: Turn, seat: Seat, play: orders.TimedPlay) -> Failure | None:
    game = turn.game
    if not all(named == NEUTRAL or game.is_playing(named) for named in orders.seats_named(play)):
        return "invalid_target"
    if turn.active_card_counts[seat] >= MOST_ACTIVE_CARDS:
        return "too_many_active_cards"
    turn.active_card_counts[seat] += 1
    duration = getattr(game.settings.cards, play.card).duration
    card = ActiveCard(seat, play, game.state.round + duration)
    game.state.active_cards.append(card)
    game.sight.reveal(card)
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
    _give_up(turn, Gifted(seat, play.territory, play.seat), play.seat)
    if not game.settings.multi_attack:
        turn.spent[play.territory] = game.armies(play.territory)
    return None


def _cannot_give_up(game: Game, seat: Seat, territory: int) -> Failure | None:
    if game.owner(territory) != seat:
        return "territory_lost"
    return "commander_present" if game.has_commander(territory) else None


def _give_up(turn: Turn, report: Blockaded | Gifted, receiver: int) -> None:
    game = turn.game
    saw_before = game.sight.of_armies(report.territory)
    game.tell(report, saw_before | game.sight.of_land_owned_by(receiver))
    turn.hand_over({report.territory: receiver})


def _bomb(turn: Turn, seat: Seat, play: orders.Bomb) -> Failure | None:
    game, territory = turn.game, play.territory
    if not can_bomb(game, seat, territory):
        return "invalid_target"
    killed = game.armies(territory) - game.armies(territory) // 2
    turn.kill(territory, killed)
    # A bomber without sight of the target would learn its armies from the number killed.
    game.tell(Bombed(seat, territory, killed), game.sight.of_armies(territory))
    return None


def can_bomb(game: Game, seat: Seat, territory: int) -> bool:
    return not game.is_friend(seat, game.owner(territory)) and game.borders_on(seat, territory)
