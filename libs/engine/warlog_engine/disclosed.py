"""The keys that an export discloses, checked against the hashes that were published before."""

from collections.abc import Iterable

from warlog_engine.catalog import UnavailableError
from warlog_engine.keys import chosen_seed, derive_turn_key
from warlog_events.outcomes import Created, Outcome, Resolved
from warlog_events.record import digest


class DisclosedKeys:
    """With the seed, every key is derived anew. Without it, each resolved turn shows its own."""

    def __init__(self, outcomes: Iterable[Outcome]) -> None:
        self._created: Created | None = None
        self._seed: str | None = None
        self._keys: dict[int, str] = {}
        self._hashes: dict[int, str | None] = {}
        for fact in (fact for outcome in outcomes for fact in outcome.facts):
            if isinstance(fact, Created) and self._created is None:
                self._created = fact
                self._hashes[0] = fact.key_hash
            elif isinstance(fact, Resolved):
                self._keys.setdefault(fact.turn, fact.key)
                self._hashes.setdefault(fact.turn + 1, fact.next_key_hash)
                self._seed = self._seed or fact.seed

    def new_seed(self, chosen: str | None) -> tuple[str, str]:
        created = self._creation()
        seed_hash = created.seed_hash if chosen is None else digest(chosen_seed(chosen))
        return seed_hash, created.sealed_seed

    def seed(self, sealed: str) -> bytes:
        return _opened(self._seed, self._creation().seed_hash, "the seed")

    def turn_key(self, sealed: str, turn: int, entropy: str) -> bytes:
        if self._seed is not None:
            return derive_turn_key(self.seed(sealed), turn, entropy)
        return _opened(self._keys.get(turn), self._hashes.get(turn), f"the key of turn {turn}")

    def key_hash(self, sealed: str, turn: int, entropy: str) -> str:
        if self._seed is not None:
            return digest(self.turn_key(sealed, turn, entropy))
        return self._hashes.get(turn) or ""

    def _creation(self) -> Created:
        if self._created is None:
            raise UnavailableError("the log does not record the game's creation")
        return self._created


def _opened(secret: str | None, published_hash: str | None, name: str) -> bytes:
    if secret is None:
        raise UnavailableError(f"the log does not disclose {name}")
    try:
        value = bytes.fromhex(secret)
    except ValueError:
        raise UnavailableError(f"{name} is not hexadecimal") from None
    if digest(value) != published_hash:
        raise UnavailableError(f"{name} is not the one whose hash was published")
    return value
