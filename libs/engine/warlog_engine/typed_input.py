"""Checking what people type against a pydantic model."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from warlog_events.record import encode
from warlog_events.refusal import Fault, RefusalError

ModelT = TypeVar("ModelT", bound=BaseModel)

_MOST_FAULTS = 50


def validated(model: type[ModelT], typed: Mapping[str, Any], code: str) -> ModelT:
    """Read the values as JSON, or refuse them under `code` with a fault for each bad field."""
    try:
        return model.model_validate_json(encode(typed))
    except ValidationError as error:
        faults = [
            Fault(
                rule=problem["type"],
                message=problem["msg"].removeprefix("Value error, "),
                field=".".join(str(part) for part in problem["loc"]) or None,
            )
            for problem in error.errors()[:_MOST_FAULTS]
        ]
        raise refusal_of(code, faults) from None


def refusal_of(code: str, faults: list[Fault]) -> RefusalError:
    """A refusal whose text is its first fault."""
    first = faults[0]
    detail = f"{first.field}: {first.message}" if first.field else first.message
    more = f" (and {len(faults) - 1} more)" if len(faults) > 1 else ""
    return RefusalError(code, detail + more, faults)
