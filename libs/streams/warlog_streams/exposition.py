"""Instruments in Prometheus's text format, with the process's CPU time, memory and files."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from prometheus_client import ProcessCollector, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from warlog_streams.instruments import BOUNDS_S, Counter, Gauge, Histogram, Instrument

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_BOUNDS = (*map(str, BOUNDS_S), "+Inf")
_PROCESS = ProcessCollector(registry=None)


def exposition(instruments: Iterable[Instrument]) -> bytes:
    return generate_latest(_Collector(instruments))


class _Collector(Collector):
    def __init__(self, instruments: Iterable[Instrument]) -> None:
        self._instruments = instruments

    def collect(self) -> Iterator[Metric]:
        yield from map(_family_of, self._instruments)
        yield from _PROCESS.collect()


def _family_of(instrument: Instrument) -> Metric:
    name, meaning, label_names = instrument.name, instrument.meaning, instrument.label_names
    if isinstance(instrument, Histogram):
        histogram = HistogramMetricFamily(name, meaning, labels=label_names)
        for labels, counts in instrument.counts.items():
            buckets = list(zip(_BOUNDS, accumulate(counts), strict=True))
            histogram.add_metric(labels, buckets, instrument.sums_s[labels])
        return histogram
    assert isinstance(instrument, Counter | Gauge)
    kind = CounterMetricFamily if isinstance(instrument, Counter) else GaugeMetricFamily
    family = kind(name, meaning, labels=label_names)
    for labels, value in instrument.values.items():
        family.add_metric(labels, value)
    return family
