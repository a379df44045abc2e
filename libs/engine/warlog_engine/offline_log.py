"""A log in memory, sealed and signed like one on JetStream."""

import hashlib
from collections.abc import Iterable

from warlog_engine.fold import fold, read_input, seal
from warlog_engine.game import Game, evolve
from warlog_engine.keys import SealedKeys, chosen_seed
from warlog_engine.rulebook import Rulebook
from warlog_events import export
from warlog_events.chain import Sealed, Signer, first_link
from warlog_events.outcomes import Outcome


class OfflineLog:
    """One game's inputs and sealed outcomes, in memory. A record's place is its number."""

    def __init__(self, book: Rulebook, seed: str) -> None:
        secret = chosen_seed(f"secret {seed}")
        self.game_id = "offline"
        self.game: Game | None = None
        self.now_ms = 0
        self.outcomes: list[Outcome] = []
        self.pairs: list[tuple[bytes, Sealed]] = []
        self.errors: list[Exception] = []
        """What the rules raised on the last input."""
        self.signer = Signer(secret)
        self._book = book
        self._keys = SealedKeys(secret, self.game_id, hashlib.shake_128(secret).digest)

    def append(self, stored_input: bytes) -> Outcome:
        game, number = self.game, len(self.outcomes) + 1
        folded = fold(self.game_id, game, number, read_input(stored_input), self._book, self._keys)
        outcome = folded.outcome
        previous = self.pairs[-1][1].link if self.pairs else first_link(self.game_id)
        sealed = seal(self.game_id, game, previous, stored_input, outcome, self._keys, self.signer)
        self.pairs.append((stored_input, sealed))
        self.outcomes.append(outcome)
        self.errors = folded.errors
        self.game = evolve(self.game_id, game, outcome, number)
        return outcome

    def export(self, packages: Iterable[bytes] = ()) -> bytes:
        """A running game's export ends with its last resolved turn."""
        game = self.game
        assert game is not None
        pairs = self.pairs if game.finished else self.pairs[: game.openings[-1]]
        trailer = self.signer.trailer(self.game_id, len(pairs), pairs[-1][1].link, game.finished)
        records = b"".join(export.record_line(*pair) for pair in pairs)
        opening = export.opening_lines(self.game_id, self._book.stored_map, packages)
        return opening + records + export.trailer_line(trailer)
