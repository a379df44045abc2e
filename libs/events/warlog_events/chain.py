"""The salted hash chain, and the signatures over it."""

import hashlib
import hmac
from typing import Annotated

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Meta, Raw

from warlog_events.outcomes import Outcome
from warlog_events.record import Digest, Record, decode_versioned, digest

Signature = Annotated[str, Meta(pattern=r"^[0-9a-f]{128}$", max_length=128)]


class Sealed(Record):
    """An outcome as it is stored. Its signature doubles as the receipt of its request."""

    outcome: Raw
    link: Digest
    signer: Digest
    signature: Signature

    def open(self) -> Outcome:
        return decode_versioned(self.outcome, Outcome)


class Receipt(Record, forbid_unknown_fields=False):
    """The resolver's signed word that a request is in the log. It shows no position."""

    game: str
    turn: int
    at_ms: int
    """When the gateway took the request."""
    request_digest: str
    link: Digest
    signer: Digest
    signature: Signature

    def is_genuine(self) -> bool:
        message = _link_message(self.game, self.turn, self.at_ms, self.request_digest, self.link)
        return is_signed_by(self.signer, self.signature, message)


class Trailer(Record):
    """The last line of an export, so that a cut shows."""

    game: str
    count: int
    head: Digest
    finished: bool
    signer: Digest
    signature: Signature

    def is_genuine(self) -> bool:
        message = _trailer_message(self.game, self.count, self.head, self.finished)
        return is_signed_by(self.signer, self.signature, message)


class Signer:
    def __init__(self, secret: bytes) -> None:
        key_bytes = hmac.digest(secret, b"warlog signing key", "sha256")
        self._key = Ed25519PrivateKey.from_private_bytes(key_bytes)
        self.public_key = self._key.public_key().public_bytes_raw().hex()

    def sign(self, message: bytes) -> str:
        return self._key.sign(message).hex()

    def seal(self, game: str, outcome: Outcome, stored: bytes, link: str) -> Sealed:
        message = _link_message(game, outcome.turn, outcome.at_ms, _request_digest(outcome), link)
        return Sealed(Raw(stored), link, self.public_key, self.sign(message))

    def trailer(self, game: str, count: int, head: str, finished: bool) -> Trailer:
        signature = self._key.sign(_trailer_message(game, count, head, finished))
        return Trailer(game, count, head, finished, self.public_key, signature.hex())


def first_link(game: str) -> str:
    return digest(f"warlog game\n{game}".encode())


def next_link(turn_key: bytes, previous: str, stored_input: bytes, stored_outcome: bytes) -> str:
    """Keyed, or a player could find hidden orders by hashing guesses until a link matched."""
    message = b"link\n" + bytes.fromhex(previous)
    message += hashlib.sha256(stored_input).digest() + hashlib.sha256(stored_outcome).digest()
    return hmac.digest(turn_key, message, "sha256").hex()


def receipt_of(game: str, outcome: Outcome, sealed: Sealed) -> Receipt:
    seal = (sealed.link, sealed.signer, sealed.signature)
    return Receipt(game, outcome.turn, outcome.at_ms, _request_digest(outcome), *seal)


def _request_digest(outcome: Outcome) -> str:
    return outcome.request.digest if outcome.request else ""


def _link_message(game: str, turn: int, at_ms: int, request_digest: str, link: str) -> bytes:
    return f"warlog link\n{game}\n{turn}\n{at_ms}\n{request_digest}\n{link}".encode()


def _trailer_message(game: str, count: int, head: str, finished: bool) -> bytes:
    return f"warlog trailer\n{game}\n{count}\n{head}\n{int(finished)}".encode()


def is_signed_by(signer: str, signature: str, message: bytes) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signer))
        key.verify(bytes.fromhex(signature), message)
    except (InvalidSignature, ValueError):
        return False
    return True
