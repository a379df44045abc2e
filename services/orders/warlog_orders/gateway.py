"""What the routes work with, and the parameters that many of them share."""

import secrets
from typing import Annotated, Any

from litestar import Request
from litestar.params import Dependency, Parameter

from warlog_events.refusal import RefusalError
from warlog_orders.maps import Maps
from warlog_orders.settings import GatewaySettings
from warlog_orders.submissions import Submissions
from warlog_streams.store import Store
from warlog_streams.tokens import Caller, Tokens


class Gateway:
    def __init__(self, store: Store, settings: GatewaySettings) -> None:
        self.store = store
        self.settings = settings
        self.tokens = Tokens(settings.token_secret.get_secret_value())
        self.submissions = Submissions(store, settings)
        self.maps = Maps(store)

    def caller(self, request: Request[Any, Any, Any]) -> Caller:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise RefusalError("missing_token", "Send a token as `Authorization: Bearer <token>`.")
        return self.tokens.caller(token.strip())

    def check_local_mode(self, what: str) -> None:
        if not self.settings.local_mode:
            raise RefusalError("local_mode_only", f"{what} in local mode only.")


GatewayArg = Annotated[Gateway, Dependency(skip_validation=True)]
CallerArg = Annotated[Caller, Dependency(skip_validation=True)]
TurnArg = Annotated[int, Parameter(ge=0, le=999_999_999)]
KeyArg = Annotated[
    str | None,
    Parameter(
        header="Idempotency-Key",
        min_length=1,
        max_length=255,
        description="Repeats the first answer during that turn and the next.",
    ),
]


def key_or_new(key: str | None) -> str:
    return key or secrets.token_hex()
