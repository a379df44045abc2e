"""Turning traces on, if the standard `OTEL_*` variables name somewhere to send them."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from warlog_streams.errors import StartError
from warlog_streams.work import Work

if TYPE_CHECKING:
    from warlog_streams.traces import Tracer

_FLUSH_S = 3.0
_PROTOCOL = "http/protobuf"


@contextmanager
def tracing(service: str) -> Iterator[None]:
    tracer = Work.tracer = _new_tracer(service) if _is_wanted() else None
    # They hold the collector's key, which the processes that run uploaded mods would inherit.
    for name in ("OTEL_EXPORTER_OTLP_HEADERS", "OTEL_EXPORTER_OTLP_TRACES_HEADERS"):
        os.environ.pop(name, None)
    try:
        yield
    finally:
        Work.tracer = None
        if tracer is not None:
            # A collector that is away must not hold up the end of the process.
            closing = threading.Thread(target=tracer.close, daemon=True)
            closing.start()
            closing.join(_FLUSH_S)


def _new_tracer(service: str) -> "Tracer":
    from warlog_streams.traces import Tracer

    try:
        return Tracer(service)
    except ValueError as error:
        raise StartError(f"cannot trace with these OTEL_* variables: {error}") from None


def _is_wanted() -> bool:
    exporter = _value("OTEL_TRACES_EXPORTER").lower()
    name, endpoint = _otlp_setting("ENDPOINT")
    is_off = exporter == "none" or _value("OTEL_SDK_DISABLED").lower() == "true"
    if is_off or not (endpoint or exporter):
        return False
    if exporter not in ("", "otlp"):
        raise StartError("OTEL_TRACES_EXPORTER: must be otlp or none")
    if endpoint and not _is_http(endpoint):
        raise StartError(f"{name}: must be an address such as http://collector:4318")
    name, protocol = _otlp_setting("PROTOCOL")
    if protocol not in ("", _PROTOCOL):
        raise StartError(f"{name}: only {_PROTOCOL} is spoken, usually on port 4318")
    return True


def _is_http(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname)


def _otlp_setting(suffix: str) -> tuple[str, str]:
    """The variable that is in force, and its value."""
    own, common = f"OTEL_EXPORTER_OTLP_TRACES_{suffix}", f"OTEL_EXPORTER_OTLP_{suffix}"
    name = own if _value(own) else common
    return name, _value(name)


def _value(name: str) -> str:
    return os.environ.get(name, "").strip()
