"""When a game is over, and who won it."""

from warlog_games.conquest.events import GameEnded
from warlog_games.conquest.game import Game
from warlog_games.conquest.state import Ending


def ending_due(game: Game) -> Ending | None:
    sides, humans = game.sides_left(), game.humans()
    if not sides:
        return Ending("no_side_left", ())
    if len(sides) == 1:
        winners = tuple(seat for seat in game.players if game.sides.side[seat] in sides)
        return Ending("last_side_standing", winners)
    if humans and all(player.votes_to_end for player in humans):
        return Ending("vote", ())
    if game.state.turns_without_humans >= game.settings.most_turns_without_humans:
        return Ending("no_humans", ())
    return None


def end_if_due(game: Game) -> bool:
    game.state.ending = ending = ending_due(game)
    if ending:
        game.tell(GameEnded(ending.reason, ending.winners))
    return ending is not None
