"""Which errors pass, and which stop a service from starting."""

import nats.errors

from warlog_engine.catalog import UnavailableError
from warlog_events.record import NewerVersionError

PASSING = (nats.errors.Error, TimeoutError, OSError, UnavailableError, NewerVersionError)
"""Worth another try, here or on another replica. They never reach the log."""


class FenceError(Exception):
    """Somebody else wrote to the subject first."""


class StartError(Exception):
    """The service cannot run as it is configured."""


def describe(error: BaseException) -> str:
    return str(error) or type(error).__name__
