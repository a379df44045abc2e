"""The ways in which one of Warzone's settings stands for one of ours."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from warlog_games.conquest.lua.given import member_of, number, within


@dataclass(frozen=True)
class SettingsField:
    name: str
    lua_type: ClassVar[str]

    def shown(self, value: Any) -> Any:
        return value

    def read(self, value: Any, what: str) -> Any:
        return value


class Flag(SettingsField):
    lua_type = "boolean"

    def read(self, value: Any, what: str) -> bool:
        return bool(value)


class OppositeFlag(Flag):
    def shown(self, value: Any) -> bool:
        return not value

    def read(self, value: Any, what: str) -> bool:
        return not value


@dataclass(frozen=True)
class Text(SettingsField):
    lua_type = "string"
    longest: int

    def read(self, value: Any, what: str) -> str:
        return str(value)[: self.longest]


@dataclass(frozen=True)
class Count(SettingsField):
    lua_type = "integer"
    least: int = 0
    most: int = 100_000

    def read(self, value: Any, what: str) -> int | None:
        return within(value, what, self.least, self.most)


class CountOrNone(Count):
    """Warzone writes 0 for none."""

    def shown(self, value: Any) -> Any:
        return value or 0

    def read(self, value: Any, what: str) -> int | None:
        return super().read(value or 0, what) or None


@dataclass(frozen=True)
class Share(Count):
    """Warzone writes a fraction, and we its parts of a whole."""

    lua_type = "number"
    whole: int = 100
    is_optional: bool = False

    def shown(self, value: Any) -> Any:
        return None if value is None else value / self.whole

    def read(self, value: Any, what: str) -> int | None:
        if self.is_optional and not value:
            return None
        return super().read(round(number(value, what) * self.whole), what)


@dataclass(frozen=True)
class Choice(SettingsField):
    lua_type = "integer"
    numbers: Mapping[str, int]

    def shown(self, value: Any) -> int:
        return self.numbers[value]

    def read(self, value: Any, what: str) -> str:
        return member_of(self.numbers, value, what)
