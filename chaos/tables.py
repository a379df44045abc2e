"""The games that are played. Each table has one at a time, and all are short and have clocks."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

CLOCK_S = 20
"""Longer than any one fault should hold a player up, and shorter than the long outages."""
SLEEPERS_CLOCK_S = 6

_MILITIA = Path(__file__).parent.parent / "examples" / "mods" / "Militia"


@dataclass(frozen=True)
class Table:
    name: str
    game_type: str
    settings: dict[str, Any]
    mods: tuple[str, ...] = ()
    lua_mod: Path | None = None
    seats: int = 2
    bots: tuple[int, ...] = ()
    """The seats that the mods service plays."""
    sleeper: int | None = None
    """A seat that never commits, so that deadlines fall before, in and after the faults."""
    longest: int = 30
    """From this turn on the players vote to end, if the game type has such a vote."""

    @property
    def is_live(self) -> bool:
        return bool(self.settings.get("live"))

    @property
    def is_busy(self) -> bool:
        """Its turns wait for no clock, so a pause in them is the cluster's doing."""
        return self.sleeper is None and not self.is_live


def _conquest(name: str, **details: Any) -> Table:
    return Table(name, "conquest", {"auto_boot_seconds": CLOCK_S}, **details)


def _with_sleeper(name: str, **details: Any) -> Table:
    settings = {"auto_boot_seconds": SLEEPERS_CLOCK_S, "missed_deadline": "miss_turn"}
    return Table(name, "conquest", settings, sleeper=2, longest=4, **details)


_DAYS = {"day_seconds": CLOCK_S, "day_ends_early": True, "last_day": 12}
_MATCH = {"turn_ms": CLOCK_S * 1000, "turn_ticks": 10, "time_limit_s": 15}

TABLES = (
    _conquest("conquest with a mod", mods=("late-airlifts",)),
    Table("nations", "nations", {**_DAYS, "approve_declarations": True}, ("winter",)),
    Table("campaign", "campaign", {"fast": True, "last_round": 2}, ("hard-winter",)),
    Table("arena", "arena", _MATCH, ("trick-shots",)),
    _with_sleeper("a sleeper"),
    _conquest("conquest with a Lua mod", lua_mod=_MILITIA),
    _conquest("conquest against a bot seat", bots=(2,)),
    Table("arena, live", "arena", {"live": True, "time_limit_s": 5}, ("trick-shots",), bots=(2,)),
    _with_sleeper("a sleeper and a mod", mods=("late-airlifts",)),
    _conquest("conquest"),
    _conquest("conquest again"),
)
"""The first five have every game type, mods and deadlines."""
