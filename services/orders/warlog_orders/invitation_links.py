"""The secret codes of invitation links. Only their hashes are stored, in the log."""

import hmac
import re

from warlog_engine.seating import dead_link
from warlog_events.record import digest
from warlog_events.refusal import RefusalError
from warlog_streams.ids import checked_game_id

SHORTEST_GUEST_KEY = 20

_CODE = re.compile(r"([^.]+)\.[0-9a-f]{32}")
_GUEST = re.compile(r"(?P<share>guest-(?P<circle>[0-9a-f]{8})-[0-9a-f])[0-9a-f]{19}")


class LinkCodes:
    """All is derived, so that a retried request comes to the same link or the same guest."""

    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def new_code(self, game_id: str, host: str, key: str) -> str:
        return f"{game_id}.{self._derived('link', game_id, host, key)[:32]}"

    def guest_account(self, code: str, host: str, key: str) -> str:
        """It names the circle of all who came in by the links of one account, or of its guests."""
        if len(key) < SHORTEST_GUEST_KEY:
            detail = (
                f"Without a token, an Idempotency-Key needs {SHORTEST_GUEST_KEY} or more random"
                " characters: whoever repeats it gets the same account."
            )
            raise RefusalError("invalid_request", detail)
        known = _GUEST.fullmatch(host)
        circle = known["circle"] if known else self._derived("circle", host)[:8]
        return f"guest-{circle}-{self._derived('guest', code, key)[:20]}"

    def _derived(self, *parts: str) -> str:
        return hmac.digest(self._secret, "\n".join(parts).encode(), "sha256").hex()


def payer_for(account: str) -> str:
    """Whose daily quotas the account uses. A circle has 16 of them, however many guests it has."""
    return guest["share"] if (guest := _GUEST.fullmatch(account)) else account


def link_id(code: str) -> str:
    return digest(f"link\n{code}".encode())[:32]


def game_in_code(code: str) -> str:
    if not (parts := _CODE.fullmatch(code)):
        raise dead_link()
    try:
        return checked_game_id(parts[1])
    except RefusalError:
        raise dead_link() from None
