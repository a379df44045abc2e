"""The variables and flags of one match, worked out once."""

from collections import Counter
from collections.abc import Mapping, Sequence

import msgspec

from warlog_games.arena.flags.built_in import FLAGS
from warlog_games.arena.flags.declaration import PLAIN, FlagType, Requirement, traits_of
from warlog_games.arena.settings import Settings
from warlog_games.arena.teams import COLOURS
from warlog_games.arena.variables import VariableError, resolved
from warlog_games.arena.worlds.model import World


class Tuning:
    """Raises `VariableError`. The last two arguments are what mods have changed."""

    def __init__(
        self,
        world: World,
        settings: Settings,
        variables: Mapping[str, float | str] | None = None,
        flag_types: Sequence[FlagType] = (),
    ) -> None:
        self.variables = resolved({**settings.variables, **(variables or {})})
        self.types = {**FLAGS, **{flag.code: flag for flag in flag_types}}
        self.traits = {"": PLAIN}
        """By flag code, with an empty one for a tank that has no flag."""
        for code, flag in self.types.items():
            try:
                self.traits[code] = traits_of(flag, self.variables)
            except msgspec.ValidationError as error:
                raise VariableError(code, f"would be out of range: {error}") from None
        met = _requirements_met(world, settings, self.variables)
        self._spawnable = [f for f in self.types.values() if f.requires is None or met[f.requires]]
        self.drawable = [
            flag
            for flag in self._spawnable
            if flag.kind != "team" and not {flag.code, flag.kind} & set(settings.never_drawn)
        ]

    def named(self, word: str) -> list[FlagType]:
        """The flags that a code or a kind stands for, but for those that would be pointless."""
        return [flag for flag in self._spawnable if word in (flag.code, flag.kind)]

    def is_bad(self, code: str) -> bool:
        return code != "" and self.types[code].kind == "bad"


def _requirements_met(
    world: World, settings: Settings, variables: Mapping[str, float]
) -> dict[Requirement, bool]:
    sizes = Counter(settings.teams)
    teammates = settings.mode in ("team", "ctf") and any(sizes[each] > 1 for each in COLOURS)
    return {
        "jumping": settings.jumping,
        "no_jumping": not settings.jumping,
        "ricochet": settings.ricochet or any(surface.ricochet for surface in world.surfaces),
        "no_ricochet": not settings.ricochet,
        "teleporters": bool(world.teleporters),
        "teammates": teammates,
        "radar_to_gain": (
            teammates or not settings.radar or variables["_radarLimit"] < variables["_worldSize"]
        ),
    }
