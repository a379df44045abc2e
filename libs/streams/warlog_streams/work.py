"""One piece of work for a game: what its log lines say, how long it takes, and its span."""

import sys
import time
from collections.abc import Mapping
from contextvars import ContextVar
from types import TracebackType
from typing import TYPE_CHECKING, Self

import structlog

from warlog_streams.metrics import WORK_SECONDS

if TYPE_CHECKING:
    from warlog_streams.traces import Span, Tracer

log = structlog.get_logger(__name__)

TRACE_HEADER = "traceparent"

About = str | int | None

_KEPT_AS = "_warlog_work"
_CURRENT: ContextVar["Work | None"] = ContextVar("work", default=None)


class Work:
    """`with Work("fold", trace_in(headers), game=game_id):`

    Its span follows on `trace`, or else on the work around it. With neither it has no span, unless
    it `begins_trace`. So a trace that was not sampled costs the later services nothing.
    """

    __slots__ = ("_began_s", "_begins_trace", "_name", "_token", "_trace", "about", "span")

    tracer: "Tracer | None" = None
    is_logged = False

    def __init__(
        self, name: str, trace: str | None = None, *, begins_trace: bool = False, **about: About
    ) -> None:
        self._name = name
        self._trace = trace
        self._begins_trace = begins_trace
        self.about = about
        self.span: Span | None = None

    def __enter__(self) -> Self:
        if (outer := _CURRENT.get()) is not None and outer.about:
            self.about = outer.about | self.about
        if self.tracer is not None:
            trace = self._trace or (outer.span.header if outer and outer.span else None)
            if trace or self._begins_trace:
                self.span = self.tracer.start(self._name, trace)
        self._token = _CURRENT.set(self)
        self._began_s = time.perf_counter()
        return self

    def __exit__(
        self, _kind: object, error: BaseException | None, _traceback: TracebackType | None
    ) -> None:
        took_s = time.perf_counter() - self._began_s
        WORK_SECONDS.observe(took_s, self._name)
        if self.is_logged:
            log.debug("work done", work=self._name, ms=round(took_s * 1000, 2))
        if self.span is not None:
            self.span.end(self.about, error)
        if isinstance(error, Exception):
            # Whoever logs the error has left this work by then.
            vars(error).setdefault(_KEPT_AS, log_context())
        # A task that was started meanwhile keeps this context, and may live on to serve others.
        self.about, self.span = {}, None
        _CURRENT.reset(self._token)


def note(**about: About) -> None:
    """Add what has become known since the work began. Never an order, a token or an account."""
    if (work := _CURRENT.get()) is not None:
        work.about.update(about)


def trace_in(headers: Mapping[str, str] | None) -> str | None:
    return headers.get(TRACE_HEADER) if headers else None


def with_trace(headers: dict[str, str]) -> dict[str, str]:
    """Adds the current span, if there is one, to the headers of a message on its way out."""
    if (work := _CURRENT.get()) is not None and work.span is not None:
        headers[TRACE_HEADER] = work.span.header
    return headers


def log_context() -> dict[str, About]:
    """Of the current work, and of the work that raised the error which is being handled."""
    known: dict[str, About] = getattr(sys.exception(), _KEPT_AS, {})
    if (work := _CURRENT.get()) is None:
        return known
    known = known | {name: each for name, each in work.about.items() if each is not None}
    return known | {"trace_id": work.span.trace_id} if work.span else known
