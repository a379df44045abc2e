"""Game ids, and the subjects that are built from them."""

import base64
import hashlib
import re

from warlog_events.refusal import RefusalError

_GAME_ID = re.compile(r"(0|[1-9][0-9]{0,3})-[a-z2-7]{24}")
_CONTENT_HASH = re.compile(r"[0-9a-f]{64}")


def new_game_id(account: str, idempotency_key: str, partitions: int) -> str:
    """Derived, so that a retried creation finds its game. The partition comes first."""
    hashed = hashlib.sha256(f"game\n{account}\n{idempotency_key}".encode()).digest()
    partition = int.from_bytes(hashed[-8:]) % partitions
    return f"{partition}-{base64.b32encode(hashed[:15]).decode().lower()}"


def checked_game_id(text: str) -> str:
    """Only an id that has passed here may go into a subject."""
    if not _GAME_ID.fullmatch(text):
        detail = "A game id is a number, a hyphen, and 24 lower-case letters and digits."
        raise RefusalError("invalid_id", detail)
    return text


def is_content_hash(text: str) -> bool:
    return _CONTENT_HASH.fullmatch(text) is not None


def input_subject(game_id: str) -> str:
    return f"games.{_partition(game_id)}.{game_id}.in"


def outcome_subject(game_id: str) -> str:
    return f"games.{_partition(game_id)}.{game_id}.out"


def live_subject(game_id: str) -> str:
    return f"live.{_partition(game_id)}.{game_id}"


def chat_subject(game_id: str) -> str:
    return f"chat.{_partition(game_id)}.{game_id}"


def game_in(subject: str) -> str:
    return subject.split(".")[2]


def _partition(game_id: str) -> str:
    return game_id.partition("-")[0]
