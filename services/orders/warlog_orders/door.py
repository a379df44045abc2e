"""What every request passes before its body is read: identity, rate and role."""

import time
from typing import Any

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

from warlog_events.refusal import RefusalError
from warlog_orders.roles import roles_for
from warlog_orders.settings import GatewaySettings
from warlog_streams.identities import Identities, check_role
from warlog_streams.rates import Rates, network_of
from warlog_streams.tokens import Caller, bearer_token

AnyConnection = ASGIConnection[Any, Any, Any, Any]


class Door:
    def __init__(self, identities: Identities, settings: GatewaySettings) -> None:
        self._identities = identities
        self._accounts = Rates(settings.limit("requests_per_minute"))
        self._strangers = Rates(settings.limit("anonymous_requests_per_minute"))

    async def admit(self, request: AnyConnection, route: BaseRouteHandler) -> None:
        """A bad token is refused only by a route that asks who is calling."""
        if route.handler_name in ("health", "read_console"):
            return
        try:
            caller = request.state.caller = await self._identities.caller(_token_in(request))
        except RefusalError as refusal:
            request.state.caller = refusal
            address = network_of(request.client.host) if request.client else ""
            self._strangers.spend(address, time.monotonic())
            return
        self._accounts.spend(caller.account, time.monotonic())
        method, path = str(request.scope.get("method")), request.scope["path_template"]
        check_role(caller, *roles_for(route.handler_name, method, path))


def caller_of(request: AnyConnection) -> Caller:
    found: Caller | RefusalError = request.state.caller
    if isinstance(found, RefusalError):
        raise found
    return found


def _token_in(request: AnyConnection) -> str:
    return bearer_token(request.headers.get("authorization", ""))
