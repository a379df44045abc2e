"""What each card may be played on."""

from warlog_engine import Seat
from warlog_games.conquest import orders
from warlog_games.conquest.card_plays import can_bomb
from warlog_games.conquest.game import Game
from warlog_games.conquest.state import NEUTRAL, Owner

Problem = tuple[str, str]
"""The rule that an order breaks, and a message."""


def play_problem(
    game: Game, seat: Seat, play: orders.Play, commander_is_airlifted: bool
) -> Problem | None:
    match play:
        case orders.Airlift():
            return _airlift_problem(game, seat, play)
        case orders.Blockade() | orders.EmergencyBlockade():
            return _giving_up_problem(game, seat, play.territory, commander_is_gone=False)
        case orders.Gift() if play.seat in gift_receivers(game, seat):
            return _giving_up_problem(game, seat, play.territory, commander_is_airlifted)
        case orders.Gift():
            return "invalid_seat", "A gift goes to another seat that is still in the game."
        case orders.Bomb() if not can_bomb(game, seat, play.territory):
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


def gift_receivers(game: Game, seat: Seat) -> list[Seat]:
    return [player.seat for player in game.playing() if player.seat != seat]


def spy_targets(game: Game, seat: Seat) -> list[Owner]:
    rules = game.settings.cards.spy
    neutral = [NEUTRAL] if rules and rules.on_neutral else []
    return neutral + [other for other in game.players if _are_opponents(game, seat, other)]


def _are_opponents(game: Game, one: Seat, other: Seat) -> bool:
    return game.is_playing(one) and game.is_playing(other) and not game.sides.together(one, other)


def _airlift_problem(game: Game, seat: Seat, airlift: orders.Airlift) -> Problem | None:
    receiver = game.owner(airlift.target)
    if problem := foreign_problem(game, seat, airlift.source):
        return problem
    if airlift.source == airlift.target or not game.is_friend(seat, receiver):
        return "invalid_target", "An airlift goes to another territory that your side holds."
    if not airlift.armies and not airlift.commander:
        return "nothing_sent", "Give armies or the commander."
    if airlift.commander and not game.has_commander(airlift.source):
        return "commander_elsewhere", f"You have no commander on territory {airlift.source}."
    if airlift.commander and receiver != seat:
        return "commander_must_stay", "A commander cannot go to another seat."
    return None


def _giving_up_problem(
    game: Game, seat: Seat, territory: int, commander_is_gone: bool
) -> Problem | None:
    if problem := foreign_problem(game, seat, territory):
        return problem
    if game.has_commander(territory) and not commander_is_gone:
        return "commander_must_stay", "You cannot give up your commander's territory."
    return None
