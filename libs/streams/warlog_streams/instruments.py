"""Numbers that a service keeps about itself.

They are plain, since they are on the path of every message and only the event loop touches them.
prometheus-client is imported, and writes them out, only where a monitor port is open.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

Labels = tuple[str, ...]

BOUNDS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 60.0)


class Instrument:
    def __init__(self, name: str, meaning: str, *label_names: str) -> None:
        self.name = f"warlog_{name}"
        self.meaning = meaning
        self.label_names = label_names


class Counter(Instrument):
    def __init__(self, name: str, meaning: str, *label_names: str) -> None:
        super().__init__(name, meaning, *label_names)
        self.values: defaultdict[Labels, int] = defaultdict(int)

    def starting_at_zero(self, label_values: Iterable[str]) -> "Counter":
        """Prometheus sees no increase in a series that first appears with a 1."""
        self.values.update({(value,): 0 for value in label_values})
        return self

    def add(self, *labels: str) -> None:
        self.values[labels] += 1


class Gauge(Instrument):
    def __init__(self, name: str, meaning: str, *label_names: str) -> None:
        super().__init__(name, meaning, *label_names)
        self.values: dict[Labels, float] = {}

    def set(self, value: float, *labels: str) -> None:
        self.values[labels] = value

    def move(self, by: int, *labels: str) -> None:
        self.values[labels] = self.values.get(labels, 0) + by


class Histogram(Instrument):
    def __init__(self, name: str, meaning: str, *label_names: str) -> None:
        super().__init__(name, meaning, *label_names)
        self.counts: defaultdict[Labels, list[int]] = defaultdict(lambda: [0] * (len(BOUNDS_S) + 1))
        self.sums_s: defaultdict[Labels, float] = defaultdict(float)

    def observe(self, took_s: float, *labels: str) -> None:
        self.counts[labels][bisect_left(BOUNDS_S, took_s)] += 1
        self.sums_s[labels] += took_s
