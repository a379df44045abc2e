"""A flag is a declaration: it names the traits in which its holder differs from a plain tank."""

from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from warlog_engine import Record
from warlog_games.arena.variables import evaluated

Requirement = Literal[
    "jumping", "no_jumping", "ricochet", "no_ricochet", "teleporters", "teammates", "radar_to_gain"
]
_Factor = Annotated[float, Meta(ge=0.0, le=100_000.0)]
_Size = Annotated[float, Meta(ge=0.001, le=100.0)]


class FlagType(Record):
    code: str
    name: str
    kind: Literal["good", "bad", "team"]
    description: str
    effects: dict[str, bool | float | str | tuple[str, ...]] = {}
    """Fields of `Traits`. A number may be given as arithmetic over the variables."""
    drawback: str | None = None
    countered_by: tuple[str, ...] = ()
    requires: Requirement | None = None


class Traits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The defaults are a plain tank's. Numbers multiply, unless they name a unit."""

    speed: _Factor = 1.0
    turn: _Factor = 1.0
    size: _Size = 1.0
    gravity: _Factor = 1.0
    narrow: bool = False
    agile: bool = False
    momentum: bool = False
    reversed_controls: bool = False
    never_goes: Literal["left", "right", "forward", "back"] | None = None
    never_stops: bool = False
    jumps: Literal["always", "never", "by_itself"] | None = None
    wings: bool = False
    burrows: bool = False
    drives_through: bool = False
    phantom: bool = False

    shot_path: Literal["straight", "beam", "guided", "wave", "boomerang"] = "straight"
    shot_speed: Annotated[float, Meta(ge=0.001, le=100_000.0)] = 1.0
    shot_life: _Factor = 1.0
    reload: _Factor = 1.0
    ricochet: Literal["always", "never"] | None = None
    on_hit: Literal["kill", "steal", "heal"] = "kill"
    shoots_through: bool = False
    shoots_backward: bool = False
    spread: bool = False
    genocide: bool = False
    trigger_happy: bool = False
    extra_slots: Annotated[int, Meta(ge=0, le=5)] = 0
    shot_delay_s: _Factor = 0.0

    shield: bool = False
    steamroller: bool = False
    immune_to: tuple[str, ...] = ()
    """Flag codes, with an empty one for a normal shot."""

    off_radar: bool = False
    out_of_sight: bool = False
    shots_off_radar: bool = False
    shots_out_of_sight: bool = False
    masquerades: bool = False
    seer: bool = False
    identifies: bool = False
    own_radar: bool = False
    jammed: bool = False
    blind: bool = False
    colorblind: bool = False
    dazed: bool = False
    echoes: bool = False
    wide_angle: bool = False

    borrows: Literal["any", "bad"] | None = None
    """Takes another flag's effects: any one for good, or a bad one that keeps changing."""


PLAIN = Traits()


def traits_of(flag: FlagType, variables: Mapping[str, float]) -> Traits:
    """Raises `ValueError` or `msgspec.ValidationError` for effects that do not exist."""
    values = {
        name: evaluated(name, value, variables.__getitem__)
        if isinstance(value, str) and isinstance(getattr(PLAIN, name, None), float)
        else value
        for name, value in flag.effects.items()
    }
    return msgspec.convert(values, Traits, strict=False)
