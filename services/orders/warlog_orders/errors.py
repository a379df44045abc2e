"""Answering every error with an RFC 9457 problem."""

from contextlib import suppress
from typing import Any

import structlog
from litestar import Request, Response
from litestar.exceptions import HTTPException

from warlog_engine.told import Problem
from warlog_events.refusal import RefusalError
from warlog_streams.errors import PASSING, describe
from warlog_streams.ids import checked_game_id
from warlog_streams.problems import (
    PROBLEM_MEDIA_TYPE,
    LoggedRefusalError,
    internal_error,
    problem_of,
    retry_after_s,
    unavailable,
)
from warlog_streams.work import note

log = structlog.get_logger(__name__)

_HEADERS = {
    "missing_token": {"WWW-Authenticate": "Bearer"},
    "invalid_token": {"WWW-Authenticate": 'Bearer error="invalid_token"'},
}


def answer_error(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    receipt = error.receipt if isinstance(error, LoggedRefusalError) else None
    refusal = _refusal_for(request, error)
    problem = problem_of(refusal, receipt)
    headers = error.headers if isinstance(error, HTTPException) else _HEADERS.get(problem.code)
    if (wait_s := retry_after_s(refusal)) is not None:
        headers = {"Retry-After": str(wait_s)}
    return Response(
        problem, status_code=problem.status, media_type=PROBLEM_MEDIA_TYPE, headers=headers
    )


def _refusal_for(request: Request[Any, Any, Any], error: Exception) -> RefusalError:
    if isinstance(error, RefusalError):
        return error
    if isinstance(error, HTTPException) and error.status_code < 500:
        return _refusal_by_router(request, error)
    with suppress(RefusalError):
        note(game=checked_game_id(request.scope.get("path_params", {}).get("game", "")))
    if isinstance(error, PASSING):
        log.warning("unavailable", cause=describe(error))
        return unavailable()
    log.error("request failed", exc_info=error)
    return internal_error()


def _refusal_by_router(request: Request[Any, Any, Any], error: HTTPException) -> RefusalError:
    match error.status_code:
        case 404:
            detail = "There is no such route; /v1/openapi.json lists them. A turn is a number."
            return RefusalError("unknown_route", detail)
        case 405:
            return RefusalError("method_not_allowed", f"This route takes no {request.method}.")
        case 413:
            limit = request.route_handler.resolve_request_max_body_size()
            return RefusalError("body_too_large", f"The body is over the limit of {limit} bytes.")
        case _:
            extra = error.extra if isinstance(error.extra, list) else []
            causes = [_cause(each.get("key"), each.get("message")) for each in extra]
            return RefusalError("invalid_request", "; ".join(causes) or error.detail)


def _cause(parameter: str | None, message: str | None) -> str:
    # A body that is there has been read by `StrictRequest`, so only a missing one gets here.
    return "This route needs a JSON body." if parameter == "data" else f"{parameter}: {message}"
