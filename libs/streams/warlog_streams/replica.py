"""A process's copy of a game, and how far into the log it has got."""

from warlog_engine.game import Game, evolve
from warlog_events.chain import first_link
from warlog_events.outcomes import Accepted, Failed
from warlog_events.record import Record
from warlog_streams.game_log import StoredOutcome


class Replica(Record):
    game_id: str
    link: str
    game: Game | None = None
    count: int = 0
    place: int = 0
    """The stream sequence of the last outcome, which is the fence for the next."""
    input_place: int = 0
    stumbled: bool = False
    """An input has failed since the last that was accepted, and may have used up a timer or job."""

    @classmethod
    def blank(cls, game_id: str) -> "Replica":
        return cls(game_id, first_link(game_id))

    def after(self, stored: StoredOutcome) -> "Replica":
        outcome = stored.outcome
        assert outcome.number == self.count + 1, "outcomes are applied in order"
        game = evolve(self.game_id, self.game, outcome, stored.place)
        stumbled = isinstance(outcome.verdict, Failed) or (
            self.stumbled and not isinstance(outcome.verdict, Accepted)
        )
        position = (outcome.number, stored.place, stored.input_place)
        return Replica(self.game_id, stored.sealed.link, game, *position, stumbled)
