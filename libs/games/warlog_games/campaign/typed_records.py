"""Checking what people type against a stored record's own definition."""

import operator
from collections.abc import Mapping
from functools import cache, partial, reduce
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    create_model,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from warlog_engine import Fault, Record
from warlog_games.campaign.names import named, unknown

RecordT = TypeVar("RecordT", bound=Record)
Place = tuple[str | int, ...]
Problem = tuple[Place, Fault]

MOST_PROBLEMS = 50
_CONSTRAINTS = ("ge", "le", "min_length", "max_length")


class TypingError(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems[:MOST_PROBLEMS]


def problem(place: Place, rule: str, message: str) -> Problem:
    return place, Fault(rule, message, field=".".join(map(str, place)) or None)


def read_record(kind: type[RecordT], typed: Mapping[str, Any]) -> RecordT:
    """Keys and fixed words may be in any case. Raises `TypingError`."""
    try:
        checked = model_of(kind).model_validate(typed)
    except ValidationError as error:
        raise TypingError([_problem(each) for each in error.errors()[:MOST_PROBLEMS]]) from None
    return msgspec.convert(checked.model_dump(), kind)


@cache
def model_of(kind: type[Record]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        field.name: (_typed(field.type), _default(field)) for field in msgspec.structs.fields(kind)
    }
    return create_model(kind.__name__, __base__=_Typed, **fields)


class _Typed(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, validate_default=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, typed: Any) -> Any:
        if not isinstance(typed, Mapping):
            return typed
        spelled: dict[str, Any] = {}
        for key, value in typed.items():
            name = named(key, cls.model_fields)
            if name is None or name in spelled:
                twice = f'The key "{name}" is given twice.'
                message = twice if name else unknown("key", key, cls.model_fields)
                raise PydanticCustomError("unknown_key", "{text}", {"text": message, "key": key})
            spelled[name] = value
        return spelled


def _default(field: msgspec.structs.FieldInfo) -> Any:
    if field.required:
        return ...
    value = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return msgspec.to_builtins(value)


def _typed(kind: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        limits = {name: getattr(parts[1], name) for name in _CONSTRAINTS}
        number = [BeforeValidator(_not_a_flag)] if parts[0] is int else []
        return Annotated[(_typed(parts[0]), Field(**limits), *number)]
    if origin is Literal:
        return Annotated[kind, BeforeValidator(partial(_fixed_word, parts))]
    if origin in (Union, UnionType):
        return reduce(operator.or_, map(_typed, parts))
    if origin is not None:
        return origin[tuple(map(_typed, parts))]
    return model_of(kind) if isinstance(kind, type) and issubclass(kind, Record) else kind


def _not_a_flag(typed: Any) -> Any:
    if isinstance(typed, bool):
        raise ValueError("This must be a whole number.")
    return typed


def _fixed_word(words: tuple[str, ...], typed: Any) -> str:
    if (word := named(str(typed), words)) is None:
        raise PydanticCustomError(
            "unknown_word", "{text}", {"text": unknown("choice", str(typed), words)}
        )
    return word


def _problem(error: ErrorDetails) -> Problem:
    place = tuple(part for part in error["loc"] if part != "[key]")
    if error["type"] == "unknown_key":
        place += (error["ctx"]["key"],)
    return problem(place, error["type"], error["msg"].removeprefix("Value error, "))
