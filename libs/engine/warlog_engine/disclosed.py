"""The keys that an export discloses, checked against the hashes that were published before."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from warlog_engine.catalog import UnavailableError
from warlog_engine.keys import chosen_seed, derive_turn_key
from warlog_events.outcomes import Created, Outcome, Resealed, Resolved, Restored
from warlog_events.record import digest


@dataclass
class _Seed:
    """What the log shows of one seed. A game has one, and another after each restore."""

    hash: str
    key_hashes: dict[int, str | None]
    keys: dict[int, str] = field(default_factory=dict)
    value: str | None = None


class DisclosedKeys:
    """With the seed, every key is derived anew. Without it, each resolved turn shows its own."""

    def __init__(self, outcomes: Iterable[Outcome]) -> None:
        self._seeds: dict[str, _Seed] = {}
        """By each form in which it was sealed, in the order of the log."""
        self._successors: dict[str, str] = {}
        self._latest = ""
        for outcome in outcomes:
            for fact in outcome.facts:
                if isinstance(fact, Created) and not self._seeds:
                    self._latest = fact.sealed_seed
                    self._seeds[fact.sealed_seed] = _Seed(fact.seed_hash, {0: fact.key_hash})
                elif isinstance(fact, Resolved | Restored | Resealed) and self._seeds:
                    self._learn(outcome.turn, fact)

    def new_seed(self, chosen: str | None) -> tuple[str, str]:
        sealed = next(iter(self._seeds), "")
        published = self._known(sealed).hash
        return published if chosen is None else digest(chosen_seed(chosen)), sealed

    def successor(self, sealed: str, keeps_seed: bool) -> tuple[str, str]:
        if (following := self._successors.get(sealed)) is None:
            raise UnavailableError("the log does not record a newly sealed seed")
        return self._seeds[following].hash, following

    def seed(self, sealed: str) -> bytes:
        known = self._known(sealed)
        return _opened(known.value, known.hash, "the seed")

    def turn_key(self, sealed: str, turn: int, entropy: str) -> bytes:
        known = self._known(sealed)
        if known.value is not None:
            return derive_turn_key(self.seed(sealed), turn, entropy)
        return _opened(known.keys.get(turn), known.key_hashes.get(turn), f"the key of turn {turn}")

    def key_hash(self, sealed: str, turn: int, entropy: str) -> str:
        known = self._known(sealed)
        if known.value is not None:
            return digest(self.turn_key(sealed, turn, entropy))
        return known.key_hashes.get(turn) or ""

    def _learn(self, turn: int, fact: Resolved | Restored | Resealed) -> None:
        seed = self._seeds[self._latest]
        if isinstance(fact, Resolved):
            seed.keys.setdefault(fact.turn, fact.key)
            seed.key_hashes.setdefault(fact.turn + 1, fact.next_key_hash)
            seed.value = seed.value or fact.seed
        elif isinstance(fact, Resealed):
            self._follow(fact.sealed_seed, seed)
        elif (new := fact.new_seed) is not None:
            seed.value = seed.value or new.old_seed
            self._follow(new.sealed_seed, _Seed(new.seed_hash, {turn: new.key_hash}))

    def _follow(self, sealed: str, seed: _Seed) -> None:
        # A form that came before would let the old seed pass for the new.
        if sealed not in self._seeds:
            self._seeds[sealed] = seed
            self._successors[self._latest] = sealed
            self._latest = sealed

    def _known(self, sealed: str) -> _Seed:
        if (known := self._seeds.get(sealed)) is None:
            raise UnavailableError("the log does not record the game's creation")
        return known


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
