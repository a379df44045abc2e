"""Logging as JSON lines on standard error. Bodies, tokens and keys are never logged."""

import logging
import sys

import structlog
from structlog.typing import EventDict, Processor

from warlog_streams.metrics import LOGGED
from warlog_streams.work import Work, log_context


def configure_logging(service: str, level: str) -> None:
    common: list[Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        lambda _logger, _method, event: {**log_context(), **event, "service": service},
        _count,
    ]
    structlog.configure(
        processors=[
            structlog.stdlib.filter_by_level,
            *common,
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=structlog.stdlib.LoggerFactory(),
        cache_logger_on_first_use=True,
    )
    formatter = structlog.stdlib.ProcessorFormatter(
        foreign_pre_chain=common,
        processors=[
            structlog.stdlib.ProcessorFormatter.remove_processors_meta,
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ],
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(formatter)
    # At debug level, libraries print frames and message bodies.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for package in ("streams", "orders", "resolver", "mods", "notifier"):
        logging.getLogger(f"warlog_{package}").setLevel(level.upper())
    Work.is_logged = level == "debug"


def _count(_logger: object, _method: str, event: EventDict) -> EventDict:
    if (level := event["level"]) not in ("debug", "info"):
        LOGGED.add("warning" if level == "warning" else "error")
    return event
