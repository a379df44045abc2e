"""The base of everything that is stored, and its one encoding."""

import hashlib
from typing import Annotated, Any, Protocol, TypeVar, dataclass_transform

import msgspec

FORMAT_VERSION = 1

Seat = int
"""A place at a game, counted from 1."""

Digest = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}$", max_length=64)]
"""32 bytes as lower-case hex, which has one spelling for each value."""

NULL = msgspec.Raw(b"null")

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Defaults are left out, so a new field with a default changes no stored bytes.

    For the same reason, a released default must never change. A record that clients are sent
    allows unknown fields, since they may be older than the server.
    """


class NewerVersionError(Exception):
    """The record was written by a release that this process does not know."""


class _HasVersion(Protocol):
    @property
    def v(self) -> int: ...


VersionedT = TypeVar("VersionedT", bound=_HasVersion)


class _Versioned(msgspec.Struct):
    v: int


_encoder = msgspec.json.Encoder(order="deterministic")
_decoders: dict[Any, msgspec.json.Decoder[Any]] = {}


def encode(value: object) -> bytes:
    """Compact JSON, with the keys of dicts and the members of sets sorted."""
    try:
        return _encoder.encode(value)
    except TypeError:
        # The encoder itself sorts only dicts whose keys are strings.
        plain = msgspec.to_builtins(
            value, str_keys=True, builtin_types=(msgspec.Raw,), order="deterministic"
        )
        return msgspec.json.encode(plain)


def embed(value: object) -> msgspec.Raw:
    """Encode a value that only its game type understands, to be carried inside a record."""
    return msgspec.Raw(encode(value))


def decode(data: bytes | msgspec.Raw, kind: type[T]) -> T:
    decoder = _decoders.get(kind)
    if decoder is None:
        decoder = _decoders[kind] = msgspec.json.Decoder(kind)
    try:
        value: T = decoder.decode(data)
    except RecursionError:
        raise msgspec.DecodeError("JSON is nested too deeply") from None
    except UnicodeDecodeError:
        raise msgspec.DecodeError("JSON is not valid UTF-8") from None
    return value


def recast(value: object, kind: type[T]) -> T:
    """The value as a reader of its JSON would get it. `object` gives plain lists and dicts."""
    return decode(encode(value), kind)


def decode_versioned(data: bytes | msgspec.Raw, kind: type[VersionedT]) -> VersionedT:
    """Decode a record that has a `v` field, or raise `NewerVersionError`."""
    try:
        record = decode(data, kind)
    except msgspec.ValidationError as error:
        _check_version(decode(data, _Versioned).v)
        # A release may add a field or a kind of record without a new version.
        raise NewerVersionError(f"it is damaged, or needs a newer Warlog: {error}") from None
    _check_version(record.v)
    return record


def _check_version(version: int) -> None:
    if version > FORMAT_VERSION:
        raise NewerVersionError(
            f"format version {version} needs a newer Warlog; this one reads {FORMAT_VERSION}"
        )


def digest(data: bytes | msgspec.Raw) -> str:
    return hashlib.sha256(data).hexdigest()
