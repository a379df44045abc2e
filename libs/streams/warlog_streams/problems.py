"""The stable error codes of the gateway and the notifier, and their HTTP statuses."""

from http import HTTPStatus

from warlog_engine.told import Problem
from warlog_events.chain import Receipt
from warlog_events.refusal import RefusalError
from warlog_streams.metrics import REFUSALS
from warlog_streams.quota import REFILL_S

PROBLEM_MEDIA_TYPE = "application/problem+json"

CODES_BY_STATUS = {
    400: (
        "malformed_json",
        "invalid_request",
        "invalid_id",
        "invalid_cursor",
        "reason_needed",
    ),
    401: ("missing_token", "invalid_token"),
    403: (
        "not_seated",
        "not_your_seat",
        "not_the_host",
        "not_a_judge",
        "beyond_office",
        "has_seen_all",
        "map_is_private",
        "export_forbidden",
        "local_mode_only",
        "role_needed",
        "token_needed",
        "game_is_private",
        "not_invited",
        "kicked",
        "not_in_game",
        "not_a_moderator",
        "not_your_account",
        "silenced",
    ),
    404: (
        "unknown_route",
        "unknown_game",
        "unknown_turn",
        "unknown_request",
        "unknown_game_type",
        "unknown_package",
        "unknown_image",
        "unknown_mod_session",
        "unknown_question",
        "unknown_ruling",
        "unknown_judge",
        "unknown_document",
        "unknown_api_key",
        "unknown_invitation",
        "unknown_link",
        "unknown_player",
        "unknown_profile",
        "unknown_draft",
        "unknown_message",
        "unknown_webhook",
    ),
    405: ("method_not_allowed",),
    408: ("too_slow",),
    409: (
        "no_team",
        "chat_full",
        "too_many_webhooks",
        "too_many_api_keys",
        "game_full",
        "seat_taken",
        "already_seated",
        "already_started",
        "not_started",
        "game_over",
        "game_paused",
        "not_paused",
        "stale_turn",
        "future_turn",
        "stale_request",
        "not_awaited",
        "live_turn",
        "nothing_committed",
        "seat_played_by_bot",
        "too_late",
        "cannot_start",
        "office_full",
        "docket_full",
        "needs_a_vote",
        "not_a_vote",
        "already_overturned",
        "nothing_offered",
        "mod_session_full",
        "mod_session_ended",
        "game_cancelled",
        "team_full",
        "too_many_invitations",
        "too_many_presets",
        "too_many_publications",
    ),
    410: ("cursor_expired", "message_erased"),
    413: ("body_too_large",),
    429: (
        "rate_limited",
        "daily_quota_exceeded",
        "quota_exceeded",
        "queue_full",
        "chatting_too_fast",
    ),
    500: ("rules_failed", "internal_error"),
    503: ("unavailable",),
}

_STATUS_OF = {code: status for status, codes in CODES_BY_STATUS.items() for code in codes}
_WAITS_S = {"quota_exceeded": REFILL_S, "chatting_too_fast": 10, "queue_full": 1, "unavailable": 1}
_LONGEST_DETAIL = 1000


class LoggedRefusalError(RefusalError):
    """The request is in the log, so even its refusal comes with a receipt."""

    receipt: Receipt | None = None


class TooSoonError(RefusalError):
    def __init__(self, code: str, detail: str, wait_s: int) -> None:
        super().__init__(code, f"{detail} Try again in {wait_s} s.")
        self.wait_s = wait_s


def retry_after_s(refusal: RefusalError) -> int | None:
    return refusal.wait_s if isinstance(refusal, TooSoonError) else _WAITS_S.get(refusal.code)


def problem_of(refusal: RefusalError, receipt: Receipt | None = None) -> Problem:
    """Every other code, a game type's own among them, is a 422. Counts it as sent."""
    REFUSALS.add(refusal.code if refusal.code in _STATUS_OF else "against_the_rules")
    status = HTTPStatus(_STATUS_OF.get(refusal.code, 422))
    return Problem(
        type=f"urn:warlog:problem:{refusal.code}",
        title=refusal.code.replace("_", " ").capitalize(),
        status=status.value,
        code=refusal.code,
        detail=refusal.detail[:_LONGEST_DETAIL].encode(errors="replace").decode(),
        faults=refusal.faults,
        receipt=receipt,
    )


def unavailable() -> RefusalError:
    detail = "A service cannot be reached just now. Send the same request again, with the same key."
    return RefusalError("unavailable", detail)


def internal_error() -> RefusalError:
    return RefusalError("internal_error", "Something went wrong on our side, and was logged.")
