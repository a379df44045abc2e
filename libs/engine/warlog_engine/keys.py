"""A game's seed and the keys that derive from it."""

import hmac
from collections.abc import Callable
from typing import Protocol

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from warlog_engine.catalog import UnavailableError
from warlog_events.record import digest

_NONCE_BYTES = 12
_SEED_BYTES = 32


class Keys(Protocol):
    """The secrets of one game: unsealed by the resolver, or as disclosed in an export."""

    def new_seed(self, chosen: str | None) -> tuple[str, str]:
        """The hash of a new game's seed, and the seed sealed."""

    def seed(self, sealed: str) -> bytes: ...

    def turn_key(self, sealed: str, turn: int, entropy: str) -> bytes: ...

    def key_hash(self, sealed: str, turn: int, entropy: str) -> str: ...


def derive_turn_key(seed: bytes, turn: int, entropy: str) -> bytes:
    return hmac.digest(seed, f"turn\n{turn}\n{entropy}".encode(), "sha256")


def derive_step_key(turn_key: bytes, label: str) -> bytes:
    return hmac.digest(turn_key, f"step\n{label}".encode(), "sha256")


def chosen_seed(text: str) -> bytes:
    return bytes.fromhex(digest(f"chosen seed\n{text}".encode()))


class SealedKeys:
    def __init__(self, secret: bytes, game_id: str, random_bytes: Callable[[int], bytes]) -> None:
        self._cipher = AESGCM(hmac.digest(secret, b"warlog sealing key", "sha256"))
        self._game_id = game_id.encode()
        self._random_bytes = random_bytes

    def new_seed(self, chosen: str | None) -> tuple[str, str]:
        seed = self._random_bytes(_SEED_BYTES) if chosen is None else chosen_seed(chosen)
        nonce = self._random_bytes(_NONCE_BYTES)
        return digest(seed), (nonce + self._cipher.encrypt(nonce, seed, self._game_id)).hex()

    def seed(self, sealed: str) -> bytes:
        box = bytes.fromhex(sealed)
        try:
            return self._cipher.decrypt(box[:_NONCE_BYTES], box[_NONCE_BYTES:], self._game_id)
        except InvalidTag:
            raise UnavailableError("the game's seed was sealed with another secret") from None

    def turn_key(self, sealed: str, turn: int, entropy: str) -> bytes:
        return derive_turn_key(self.seed(sealed), turn, entropy)

    def key_hash(self, sealed: str, turn: int, entropy: str) -> str:
        return digest(self.turn_key(sealed, turn, entropy))
