"""Cards and their pieces. A side has one hand."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from warlog_engine import Commitment, Dice, Seat
from warlog_games.conquest.arithmetic import half_down
from warlog_games.conquest.events import HandChanged
from warlog_games.conquest.game import Game
from warlog_games.conquest.limits import MOST_CARDS_TO_USE
from warlog_games.conquest.orders import CardPlay, CustomPlay, Discard, Order, Reinforcement
from warlog_games.conquest.settings import CardRules
from warlog_games.conquest.state import NEUTRAL, Hand, HeldCards

Card = tuple[str, int]
"""A kind of card and its worth, which is 0 for all but reinforcement."""
Commitments = Mapping[Seat, Commitment[Order]]

_WEIGHT_PARTS = 1_000


def card_used_by(order: Order) -> Card | None:
    if isinstance(order, Discard | Reinforcement):
        return order.card, order.armies
    return (order.card, 0) if isinstance(order, CardPlay | CustomPlay) else None


def hand_of(game: Game, seat: Seat) -> Hand:
    """A side that is out, like one in a game without cards, has an empty hand."""
    side = game.sides.side[seat]
    for hand in game.state.hands:
        if hand.side == side:
            return hand
    return Hand(side)


def card_holders(game: Game, seat: Seat) -> list[Seat]:
    """Who may use the hand: its humans, or else one AI, since AIs commit blind to each other."""
    members = [player for player in game.playing() if game.sides.together(seat, player.seat)]
    humans = [player for player in members if not player.ai]
    return [player.seat for player in humans or members[:1]]


def cards_open_to(game: Game, seat: Seat, others: Commitments) -> Counter[Card]:
    """The hand, less what teammates have already committed."""
    held = hand_of(game, seat).cards
    if not held or seat not in card_holders(game, seat):
        return Counter()
    cards = _counted(held)
    for mate in others:
        if mate != seat and game.is_friend(seat, mate):
            cards -= Counter(filter(None, map(card_used_by, others[mate].orders)))
    return cards


def cards_to_use(game: Game, seat: Seat, cards: Counter[Card], others: Commitments) -> int:
    """Only the last of a team to commit answers for the hand limit."""
    excess = cards.total() - game.settings.hand_limit
    if excess > 0 and all(mate == seat or mate in others for mate in card_holders(game, seat)):
        return min(excess, MOST_CARDS_TO_USE)
    return 0


def count_held(game: Game, seat: Seat, card: Card) -> int:
    return sum(held.count for held in hand_of(game, seat).cards if (held.card, held.armies) == card)


def use_up(game: Game, seat: Seat, card: Card) -> None:
    _add_cards(hand_of(game, seat), card, -1)


def deal_initial_pieces(game: Game) -> None:
    in_game = game.settings.cards.in_game()
    if in_game:
        game.state.hands = [Hand(side) for side in sorted(game.sides_left())]
    for player in game.playing():
        for kind, rules in in_game.items():
            change_hand(game, player.seat, kind, pieces=rules.initial_pieces)


def reward_captures(game: Game, seats: Sequence[Seat], dice: Dice) -> None:
    in_game = game.settings.cards.in_game()
    for seat in seats if in_game else ():
        purpose = f"pieces of side {game.sides.side[seat]}"
        for kind, pieces in _draw(in_game, game.settings.pieces_per_turn, dice, purpose).items():
            change_hand(game, seat, kind, pieces=pieces)


def change_hand(
    game: Game, seat: Seat, kind: str, pieces: int = 0, cards: int = 0, worth: int = 0
) -> None:
    """Add or take pieces and whole cards. A `worth` of 0 stands for a new card's own."""
    if not pieces and not cards:
        return
    hand, rules = hand_of(game, seat), game.settings.cards.rules_of(kind)
    assert rules
    spare = hand.pieces.pop(kind, 0)
    pieces = max(pieces, -spare)
    made, spare = divmod(spare + pieces, rules.pieces)
    if spare:
        hand.pieces[kind] = spare
    card = (kind, (worth or _reinforcement_worth(game)) if kind == "reinforcement" else 0)
    added = _add_cards(hand, card, made + cards)
    audience = game.side_audience(seat, is_public=not game.settings.hide_hands)
    game.tell(HandChanged(seat, kind, pieces, added), audience)


def _draw(in_game: dict[str, CardRules], pieces: int, dice: Dice, purpose: str) -> dict[str, int]:
    drawn = {kind: rules.minimum_per_turn for kind, rules in in_game.items()}
    scale = 1 if all(rules.weight % 1 == 0 for rules in in_game.values()) else _WEIGHT_PARTS
    weights = {kind: round(rules.weight * scale) for kind, rules in in_game.items()}
    total_weight = sum(weights.values())
    for _ in range(pieces - sum(drawn.values()) if total_weight else 0):
        ticket = dice.below(purpose, total_weight)
        for kind, weight in weights.items():
            ticket -= weight
            if ticket < 0:
                drawn[kind] += 1
                break
    return drawn


def _reinforcement_worth(game: Game) -> int:
    rules, owners = game.settings.cards.reinforcement, game.state.owners
    assert rules
    if rules.mode == "fixed":
        return rules.armies
    held = len(owners) - owners.count(NEUTRAL)
    units = held if rules.mode == "by_territories" else max(1, game.state.round)
    return max(1, half_down(units * rules.per_mille, 1_000))


def _counted(cards: Iterable[HeldCards]) -> Counter[Card]:
    return Counter({(held.card, held.armies): held.count for held in cards})


def _add_cards(hand: Hand, card: Card, count: int) -> int:
    cards = _counted(hand.cards)
    count = max(count, -cards[card])
    cards[card] += count
    hand.cards = [HeldCards(*each, held) for each, held in sorted(cards.items()) if held]
    return count
