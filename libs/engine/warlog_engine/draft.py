"""An outcome in the making: its facts so far, and the game as they leave it."""

from collections.abc import Callable, Collection

from warlog_engine.catalog import UnavailableError
from warlog_engine.game import Game, Moment, apply
from warlog_engine.keys import Keys
from warlog_engine.rulebook import Rulebook
from warlog_events.outcomes import Fact, Failed, Refused, Resolved, Verdict
from warlog_events.refusal import RefusalError


class Draft:
    def __init__(
        self,
        game: Game,
        book: Rulebook,
        keys: Keys,
        moment: Moment,
        known_failures: Collection[str] = (),
    ) -> None:
        self.game = game
        self.book = book
        self.keys = keys
        self.facts: list[Fact] = []
        self.errors: list[Exception] = []
        self._moment = moment
        self._known_failures = known_failures

    def record(self, fact: Fact) -> None:
        self.game = apply(self.game.id, self.game, fact, self._moment)
        self.facts.append(fact)

    @property
    def resolved_a_turn(self) -> bool:
        return any(isinstance(fact, Resolved) for fact in self.facts)

    def turn_key(self) -> bytes:
        turn = self.game.turn
        return self.keys.turn_key(self.game.created.sealed_seed, turn.number, turn.entropy)

    def attempt(self, work: Callable[[], Verdict], request_id: str | None = None) -> Verdict:
        """All or nothing: work that is refused, or that raises, leaves no fact behind."""
        if request_id in self._known_failures:
            return Failed()
        game, recorded = self.game, len(self.facts)
        try:
            return work()
        except (UnavailableError, MemoryError):
            raise
        except RefusalError as refusal:
            verdict: Verdict = refused(refusal)
        except Exception as error:
            self.errors.append(error)
            verdict = Failed()
        self.game = game
        del self.facts[recorded:]
        return verdict


def refused(refusal: RefusalError) -> Refused:
    return Refused(refusal.code, refusal.detail, refusal.faults)
