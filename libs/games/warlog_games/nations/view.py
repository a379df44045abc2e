"""What everybody sees: the whole world, with the sums that a moderator would work out."""

from warlog_engine import Record
from warlog_games.nations import wars
from warlog_games.nations.game import Game
from warlog_games.nations.settings import UnitType
from warlog_games.nations.state import State


class WarStatus(Record):
    war: int
    day: int
    """The war's own count of the day that is open."""
    progress: wars.Progress


class View(Record, forbid_unknown_fields=False):
    world: State
    unit_types: dict[str, UnitType]
    wars: tuple[WarStatus, ...]


def view(game: Game) -> View:
    statuses = (
        WarStatus(
            war.id, wars.day_of(game, war), wars.progress(game, war, war.defenders[0], game.day - 1)
        )
        for war in game.state.wars
    )
    return View(game.state, game.unit_types, tuple(statuses))
