"""Bearer tokens: JWTs signed with the secret that the gateway and the notifier share."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass

import jwt

from warlog_events.refusal import RefusalError
from warlog_streams.running import wall_ms

AUDITOR = "auditor"
OPERATOR = "operator"
ACCOUNT_PATTERN = "[A-Za-z0-9_-]{1,64}"

_AUDIENCE = "warlog"
_ALGORITHM = "HS256"


@dataclass(frozen=True)
class Caller:
    account: str
    roles: frozenset[str]
    expires_s: float
    api_key: str | None = None
    """The id of the key, where the credential is one."""


class Tokens:
    def __init__(self, secret: str) -> None:
        self._secret = secret

    def issue(self, account: str, life_s: int, roles: Iterable[str] = ()) -> str:
        expires_s = wall_ms() // 1000 + life_s
        claims = {"sub": _checked(account), "aud": _AUDIENCE, "exp": expires_s, "roles": [*roles]}
        return jwt.encode(claims, self._secret, _ALGORITHM)

    def caller(self, token: str) -> Caller:
        try:
            claims = jwt.decode(
                token,
                self._secret,
                [_ALGORITHM],
                audience=_AUDIENCE,
                options={"require": ["sub", "exp"]},
            )
        except jwt.ExpiredSignatureError:
            raise expired_token() from None
        except (jwt.InvalidTokenError, UnicodeError, RecursionError):
            raise RefusalError("invalid_token", "The token is not one of this server's.") from None
        roles = claims.get("roles", [])
        if not isinstance(roles, list) or not all(isinstance(role, str) for role in roles):
            raise RefusalError("invalid_token", "The token's roles are not a list of names.")
        return Caller(_checked(claims["sub"]), frozenset(roles), float(claims["exp"]))


def new_account_id() -> str:
    return f"guest-{secrets.token_hex(10)}"


def bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise RefusalError("missing_token", "Send a token as `Authorization: Bearer <token>`.")
    return token.strip()


def expired_token() -> RefusalError:
    return RefusalError("invalid_token", "The token has expired.")


def _checked(account: str) -> str:
    """The id goes into a log that can never be erased, so an e-mail address must not pass."""
    if not re.fullmatch(ACCOUNT_PATTERN, account):
        detail = "An account id is 1 to 64 letters, digits, hyphens and underscores."
        raise RefusalError("invalid_token", detail)
    return account
