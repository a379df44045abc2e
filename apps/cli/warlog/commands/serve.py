from importlib import import_module
from typing import Literal

import uvloop
from pydantic import ValidationError

from warlog.terminal import CommandError
from warlog_streams.errors import PASSING, StartError, describe
from warlog_streams.logs import configure_logging


def serve(service: Literal["orders", "resolver", "mods", "notifier"], /) -> None:
    """Run one service until SIGTERM. It is configured by WARLOG_* variables.

    Parameters
    ----------
    service
        Which one. `orders` is the HTTP gateway.
    """
    module = import_module(f"warlog_{service}.service")
    try:
        settings = module.Settings()
    except ValidationError as error:
        raise CommandError(in_terms_of_variables(error)) from None
    configure_logging(service, settings.log_level)
    try:
        uvloop.run(module.serve(settings))
    except (StartError, *PASSING) as error:
        raise CommandError(describe(error)) from None


def in_terms_of_variables(error: ValidationError) -> str:
    causes = []
    for problem in error.errors():
        variable = "".join(f"WARLOG_{str(name).upper()}: " for name in problem["loc"][:1])
        message = "must be set" if problem["type"] == "missing" else problem["msg"]
        causes.append(variable + message.removeprefix("Value error, "))
    return "; ".join(causes)
