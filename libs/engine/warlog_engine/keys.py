"""A game's seed and the keys that derive from it."""

import hmac
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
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

    def successor(self, sealed: str, keeps_seed: bool) -> tuple[str, str]:
        """The same for the seed that takes this one's place, or for this one sealed anew."""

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
    """Seals with `secret`, and also opens what one of the `old_secrets` has sealed."""

    def __init__(
        self,
        secret: bytes,
        game_id: str,
        random_bytes: Callable[[int], bytes],
        old_secrets: Sequence[bytes] = (),
    ) -> None:
        self._secrets = (secret, *old_secrets)
        self._seeds: dict[str, bytes] = {}
        self._turn_keys: dict[tuple[str, int, str], bytes] = {}
        self._game_id = game_id.encode()
        self._random_bytes = random_bytes

    def new_seed(self, chosen: str | None) -> tuple[str, str]:
        seed = self._random_bytes(_SEED_BYTES) if chosen is None else chosen_seed(chosen)
        return self._sealed(seed)

    def successor(self, sealed: str, keeps_seed: bool) -> tuple[str, str]:
        return self._sealed(self.seed(sealed)) if keeps_seed else self.new_seed(None)

    def seed(self, sealed: str) -> bytes:
        if sealed not in self._seeds:
            self._seeds[sealed] = self._unsealed(bytes.fromhex(sealed))
        return self._seeds[sealed]

    def turn_key(self, sealed: str, turn: int, entropy: str) -> bytes:
        if (wanted := (sealed, turn, entropy)) not in self._turn_keys:
            self._turn_keys[wanted] = derive_turn_key(self.seed(sealed), turn, entropy)
        return self._turn_keys[wanted]

    def key_hash(self, sealed: str, turn: int, entropy: str) -> str:
        return digest(self.turn_key(sealed, turn, entropy))

    def _unsealed(self, box: bytes) -> bytes:
        for cipher in map(_cipher, self._secrets):
            with suppress(InvalidTag):
                return cipher.decrypt(box[:_NONCE_BYTES], box[_NONCE_BYTES:], self._game_id)
        raise UnavailableError("the game's seed was sealed with another secret")

    def _sealed(self, seed: bytes) -> tuple[str, str]:
        nonce = self._random_bytes(_NONCE_BYTES)
        box = nonce + _cipher(self._secrets[0]).encrypt(nonce, seed, self._game_id)
        return digest(seed), box.hex()


@lru_cache
def _cipher(secret: bytes) -> AESGCM:
    return AESGCM(hmac.digest(secret, b"warlog sealing key", "sha256"))
