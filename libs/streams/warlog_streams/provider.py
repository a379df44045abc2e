"""Tokens that a team's own OpenID Connect provider has signed."""

import hmac
from typing import Any

import jwt

from warlog_events.refusal import RefusalError
from warlog_streams.provider_keys import ProviderKeys
from warlog_streams.settings import WebSettings
from warlog_streams.tokens import Caller, expired_token

ALGORITHMS = (
    *("RS256", "RS384", "RS512", "PS256", "PS384", "PS512"),
    *("ES256", "ES384", "ES512", "EdDSA"),
)

_CLOCK_SKEW_S = 30


class Provider:
    def __init__(self, settings: WebSettings, keys: ProviderKeys) -> None:
        assert settings.account_secret is not None, "the settings ask for it with an issuer"
        self._account_secret = settings.account_secret.get_secret_value().encode()
        self._settings = settings
        self._keys = keys

    async def caller(self, token: str, key_id: str | None, algorithm: str) -> Caller:
        for key in await self._keys.find(key_id, algorithm):
            if claims := self._claims(token, key):
                expires_s = float(claims["exp"]) + _CLOCK_SKEW_S
                return Caller(self._account_of(claims["sub"]), self._roles_in(claims), expires_s)
        raise RefusalError(
            "invalid_token", "None of the identity provider's keys signed the token."
        )

    def _claims(self, token: str, key: jwt.PyJWK) -> dict[str, Any] | None:
        try:
            return jwt.decode(
                token,
                key,
                ALGORITHMS,
                audience=self._settings.oidc_audience,
                issuer=self._settings.oidc_issuer,
                leeway=_CLOCK_SKEW_S,
                options={"require": ["sub", "exp"]},
            )
        except (jwt.InvalidSignatureError, jwt.InvalidKeyError):
            return None
        except jwt.ExpiredSignatureError:
            raise expired_token() from None
        except jwt.InvalidTokenError as error:
            raise RefusalError("invalid_token", f"The token is refused: {error}.") from None

    def _account_of(self, subject: str) -> str:
        """Keyed, since a subject may be an e-mail address, which a plain hash would not hide."""
        if not subject:
            raise RefusalError("invalid_token", "The token's `sub` is empty.")
        hashed = hmac.digest(self._account_secret, subject.encode(errors="surrogatepass"), "sha256")
        return f"user-{hashed[:12].hex()}"

    def _roles_in(self, claims: dict[str, Any]) -> frozenset[str]:
        """The claim's name may be an address with dots in it, or a path through objects."""
        name, prefix = self._settings.oidc_roles_claim, self._settings.oidc_role_prefix
        found: Any = claims
        for step in [name] if name in claims else name.split("."):
            found = found.get(step) if isinstance(found, dict) else None
        names = found.split() if isinstance(found, str) else found
        return frozenset(
            each.removeprefix(prefix)
            for each in (names if isinstance(names, list) else ())
            if isinstance(each, str) and each.startswith(prefix)
        )
