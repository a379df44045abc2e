"""The faults of a run, drawn from its seed. Those of one round overlap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random
from typing import Literal, TypeVar

from chaos.cluster import NODES, REPLICAS, SERVICES
from chaos.tables import CLOCK_S, SLEEPERS_CLOCK_S

T = TypeVar("T")

Harm = Literal["kill", "stop", "pause", "reset", "silent"]
"""SIGKILL, SIGTERM and SIGSTOP, and the two ways to cut a link."""

LEADER = "leader"
"""Stands for the node that leads the log when the round begins."""
RESOLVER_DEATH = "a resolver's death"
LEADER_DEATH = "the NATS leader's death"

_SIGNALS: tuple[Harm, ...] = ("kill", "stop", "pause")
_CUTS: tuple[Harm, ...] = ("reset", "silent")
_OUTAGE_HARMS: tuple[Harm, ...] = (*_SIGNALS, "silent")
_LONG_OUTAGE_EVERY = 3


@dataclass(frozen=True)
class Fault:
    harm: Harm
    targets: tuple[str, ...]
    hold_s: float | None
    """None lasts until the games go on in spite of it."""
    after_s: float = 0
    cut_from: tuple[str, ...] = ()
    is_outage: bool = False
    benchmark: str | None = None

    def __str__(self) -> str:
        targets = "+".join(self.targets)
        if self.harm not in _CUTS:
            return f"{self.harm} {targets}"
        others = "NATS" if self.cut_from == NODES else "+".join(self.cut_from)
        return f"cut {targets} from {others} ({self.harm})"


Round = tuple[Fault, ...]


def draw_schedule(seed: int, faults: int) -> list[Round]:
    """A longer schedule begins with the shorter one of the same seed."""
    rounds, drawn = _Draw(Random(seed)).rounds(), []
    while faults > 0:
        drawn.append(next(rounds)[:faults])
        faults -= len(drawn[-1])
    return drawn


class _Draw:
    """Deals from shuffled decks, so that no kind of fault comes twice before all have come."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._harms = {service: self._deck(_SIGNALS + _CUTS) for service in SERVICES}
        self._node_harms = self._deck(_SIGNALS + _CUTS)
        self._outages = self._deck([*(REPLICAS[service] for service in SERVICES), NODES])
        self._outage_harms = self._deck(_OUTAGE_HARMS)
        self._outage_holds = cycle([SLEEPERS_CLOCK_S] * (_LONG_OUTAGE_EVERY - 1) + [CLOCK_S + 2])

    def rounds(self) -> Iterator[Round]:
        while True:
            yield self._stale_resolver()
            yield (self._outage(),)
            yield (Fault("kill", (LEADER,), None, benchmark=LEADER_DEATH),)
            yield self._mixture(with_node=False)
            yield (Fault("kill", (self._one_of("resolver"),), None, benchmark=RESOLVER_DEATH),)
            yield self._mixture(with_node=True)

    def _stale_resolver(self) -> Round:
        """It wakes up after another has done its work, and only the fence stops it."""
        stale = Fault("pause", (self._one_of("resolver"),), None)
        return stale, self._of_service(self._random.choice(("orders", "mods", "notifier")))

    def _outage(self) -> Fault:
        targets, harm = next(self._outages), next(self._outage_harms)
        hold_s = next(self._outage_holds)
        return Fault(harm, targets, hold_s, cut_from=NODES, is_outage=True)

    def _mixture(self, with_node: bool) -> Round:
        services = self._random.sample(SERVICES, len(SERVICES))
        return *map(self._of_service, services), *([self._of_node()] if with_node else ())

    def _of_service(self, service: str) -> Fault:
        nodes = NODES if self._random.random() < 0.5 else tuple(self._random.sample(NODES, 2))
        return Fault(next(self._harms[service]), (self._one_of(service),), *self._times(), nodes)

    def _of_node(self) -> Fault:
        node, *others = self._random.sample(NODES, len(NODES))
        cut_from = tuple(sorted(others[: self._random.choice((1, 2))]))
        return Fault(next(self._node_harms), (node,), *self._times(), cut_from)

    def _one_of(self, service: str) -> str:
        return self._random.choice(REPLICAS[service])

    def _times(self) -> tuple[float, float]:
        return round(self._random.uniform(0.5, 5), 1), round(self._random.uniform(0, 2), 1)

    def _deck(self, cards: Sequence[T]) -> Iterator[T]:
        while True:
            yield from self._random.sample(cards, len(cards))
