"""Spans, sent by OTLP over HTTP. Imported only when the `OTEL_*` variables ask for them."""

from collections.abc import Mapping
from importlib.metadata import version

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from warlog_events.refusal import RefusalError
from warlog_streams.work import TRACE_HEADER, About

_PROPAGATOR = TraceContextTextMapPropagator()
_KINDS = {
    "request": trace.SpanKind.SERVER,
    "fold": trace.SpanKind.CONSUMER,
    "job": trace.SpanKind.CONSUMER,
    "push": trace.SpanKind.CONSUMER,
}


class Span:
    def __init__(self, span: trace.Span) -> None:
        self._span = span
        context = span.get_span_context()
        self.trace_id = trace.format_trace_id(context.trace_id)
        self.header = f"00-{self.trace_id}-{trace.format_span_id(context.span_id)}-01"

    def answered(self, route: str, status: int) -> None:
        self._span.update_name(route)
        self._span.set_attribute("http.response.status_code", status)
        if status >= 500:
            self._span.set_status(trace.StatusCode.ERROR)

    def end(self, about: Mapping[str, About], error: BaseException | None) -> None:
        for name, value in about.items():
            if value is not None:
                self._span.set_attribute(f"warlog.{name}", value)
        if isinstance(error, Exception) and not isinstance(error, RefusalError):
            # Only its kind: an error's text may quote an order.
            self._span.set_attribute("error.type", type(error).__name__)
            self._span.set_status(trace.StatusCode.ERROR)
        self._span.end()


class Tracer:
    def __init__(self, service: str) -> None:
        ours = {"service.name": f"warlog-{service}", "service.version": version("warlog")}
        resource = Resource.create(ours).merge(OTELResourceDetector().detect())
        self._provider = TracerProvider(resource=resource, shutdown_on_exit=False)
        self._provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
        self._tracer = self._provider.get_tracer("warlog")

    def start(self, name: str, header: str | None) -> Span | None:
        """None if the sampler passes it over."""
        parent = _PROPAGATOR.extract({TRACE_HEADER: header}) if header else Context()
        span = self._tracer.start_span(name, parent, _KINDS.get(name, trace.SpanKind.INTERNAL))
        return Span(span) if span.is_recording() else None

    def close(self) -> None:
        """Sends the spans that are waiting."""
        self._provider.shutdown()
