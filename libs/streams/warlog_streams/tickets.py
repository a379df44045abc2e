"""Feed tickets: what a browser puts in an event stream's address in place of its token."""

import hashlib

import jwt

from warlog_engine.told_feeds import FeedTicket
from warlog_events.refusal import RefusalError
from warlog_streams.running import wall_ms
from warlog_streams.tokens import Caller

TICKET_LIFE_S = 60

_ALGORITHM = "HS256"


class Tickets:
    def __init__(self, secret: str) -> None:
        # A key of their own, so that a ticket never passes for a token.
        self._key = hashlib.sha256(f"feed tickets\n{secret}".encode()).digest()

    def issue(self, caller: Caller) -> FeedTicket:
        expires_s = int(min(wall_ms() // 1000 + TICKET_LIFE_S, caller.expires_s))
        claims = {
            "sub": caller.account,
            "exp": expires_s,
            "roles": sorted(caller.roles),
            "until": caller.expires_s,
            "api_key": caller.api_key,
        }
        return FeedTicket(jwt.encode(claims, self._key, _ALGORITHM), expires_s * 1000)

    def caller(self, ticket: str) -> Caller:
        """A feed that a ticket opened lasts as long as the token behind it."""
        try:
            claims = jwt.decode(ticket, self._key, [_ALGORITHM])
        except (jwt.InvalidTokenError, UnicodeError, RecursionError):
            detail = "The ticket has expired, or is none. POST /v1/feed-tickets gives a new one."
            raise RefusalError("invalid_token", detail) from None
        return Caller(claims["sub"], frozenset(claims["roles"]), claims["until"], claims["api_key"])
