"""What a host types, laid over a preset and the world's own options."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import msgspec
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from warlog_engine import Fault, refusal_of, validated
from warlog_games.arena.flags.built_in import FLAGS, KINDS, flag_word
from warlog_games.arena.settings import (
    MOST_FLAGS,
    MOST_SEATS,
    HealingGift,
    Mode,
    RabbitChoice,
    Settings,
)
from warlog_games.arena.teams import COLOURS, Colour
from warlog_games.arena.tuning import Tuning
from warlog_games.arena.variables import VariableError, variable_named
from warlog_games.arena.worlds.model import World

_CODE = "invalid_settings"
_SHAKING = {"shake_s": 20, "shake_kills": 1}
_USUAL = {**_SHAKING, "slots": 3, "jumping": True, "time_limit_s": 300}
PRESETS: Mapping[str, Mapping[str, Any]] = {
    "free-for-all": {**_USUAL, "mode": "open", "ricochet": True, "random_flags": 16},
    "teams": {**_USUAL, "mode": "team", "random_flags": 16},
    "capture-the-flag": {**_USUAL, "mode": "ctf", "ricochet": True, "team_score_limit": 3},
    "rabbit-hunt": {**_USUAL, "mode": "rabbit", "random_flags": 8},
    "live": {
        **_SHAKING,
        "slots": 3,
        "jumping": True,
        "mode": "open",
        "ricochet": True,
        "random_flags": 16,
        "player_score_limit": 10,
        "live": True,
    },
}


def _known_flag(word: str) -> str:
    if (word := flag_word(word)) not in FLAGS and word not in KINDS:
        raise ValueError(f"there is no flag {word[:20]!r}")
    return word


def _known_variable(name: str) -> str:
    if (known := variable_named(name)) is None:
        raise ValueError(f"there is no variable {name[:40]!r}")
    return known


_Flag = Annotated[str, AfterValidator(_known_flag)]
_Variable = Annotated[str, AfterValidator(_known_variable)]
_FlagCount = Annotated[int, Field(ge=0, le=MOST_FLAGS)]
_Limit = Annotated[int, Field(ge=1, le=1_000_000)]
_Places = Annotated[int, Field(ge=0, le=1_000_000)]
_Acceleration = Annotated[float, Field(ge=0, le=10_000)]


class TypedSettings(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, allow_inf_nan=False, use_attribute_docstrings=True
    )

    mode: Mode = "team"
    """Team or open free-for-all, capture the flag, or rabbit hunt."""
    teams: list[Colour] | None = None
    """Each seat's team. Without it, the seats are dealt out evenly."""
    player_limit: _Places | None = None
    """The most seats that the match may have."""
    team_limits: dict[Colour, _Places] = {}
    """The most seats on each team."""
    rabbit_choice: RabbitChoice = "score"
    """Who becomes the next rabbit."""
    slots: int = Field(1, ge=0, le=20)
    """Reload slots for each tank."""
    jumping: bool = False
    """Tanks may jump."""
    ricochet: bool = False
    """All shots bounce."""
    radar: bool = True
    """Tanks have radar."""
    linear_acceleration: _Acceleration = 0.0
    """Speed changes by at most 20 times this a second. 0 is no limit."""
    angular_acceleration: _Acceleration = 0.0
    """In radians a second squared. 0 is no limit."""
    friendly_fire: bool = True
    """Teammates can kill each other."""
    team_killer_dies: bool = True
    """Killing a teammate kills the killer. Otherwise it only costs a loss."""
    spawn_on_buildings: bool = False
    """Tanks may spawn on flat roofs."""
    flags_on_buildings: bool = False
    """Flags may lie on flat roofs."""
    flags: dict[_Flag, _FlagCount] = {}
    """Flags that are always present, by code, or `good`, `bad` or `team` for each of that kind."""
    random_flags: _FlagCount = 0
    """Places for flags of a random type."""
    random_flags_stay: bool = True
    """Those places are always full. Otherwise they refill slowly."""
    never_drawn: list[_Flag] = []
    """Codes or kinds that are never drawn at random."""
    shot_limits: dict[_Flag, _Limit] = {}
    """How many shots a flag lasts."""
    shake_s: float | None = Field(None, ge=0.1, le=300)
    """A bad flag goes after this long."""
    shake_kills: int | None = Field(None, ge=1, le=20)
    """A bad flag goes after this many kills."""
    antidotes: bool = False
    """A bad flag goes at a spot that only its holder is shown."""
    healing_gift: HealingGift = "shield"
    """What Healing gives a tank with no flag."""
    player_score_limit: _Limit | None = None
    """The match ends when a player has this score."""
    team_score_limit: _Limit | None = None
    """The match ends when a team has this score."""
    time_limit_s: float | None = Field(None, gt=0, le=1_000_000)
    """The match ends after this much of the game's own time."""
    variables: dict[_Variable, float | str] = {}
    """BZFlag's variables: a number, or arithmetic over other variables."""
    turn_ticks: int = Field(60, ge=1, le=200)
    """The ticks in a planned turn."""
    turn_ms: int | None = Field(None, ge=100, le=30 * 86_400_000)
    """How long players have to send a plan."""
    spectators_see_all: bool = False
    """Those with no seat see everything while the match runs."""
    live: bool = False
    """Play at 20 ticks a second, over a WebSocket. `turn_ticks` and `turn_ms` do not apply."""


def read_settings(
    typed: Mapping[str, Any], world: World, seats: int, preset: str | None = None
) -> Settings:
    if preset is not None and preset not in PRESETS:
        message = f"there is no preset {preset[:40]!r}; there are {', '.join(PRESETS)}"
        raise refusal_of(_CODE, [Fault("unknown_preset", message, field="preset")])
    merged = {**world.settings, **PRESETS.get(preset or "", {}), **typed}
    if isinstance(typed.get("variables"), dict):
        merged["variables"] = {**world.settings.get("variables", {}), **typed["variables"]}
    given = validated(TypedSettings, merged, _CODE)
    teams = given.teams or _dealt_teams(given, world, min(seats, MOST_SEATS))
    stored = {**given.model_dump(exclude={"player_limit", "team_limits"}), "teams": teams}
    if (world.water_level or 0.0) > 0.0:
        # The ground is under water.
        stored |= {"spawn_on_buildings": True, "flags_on_buildings": True}
    settings = msgspec.convert(stored, Settings)
    if faults := [*_seat_faults(given, teams, world, seats), *_play_faults(settings, world)]:
        raise refusal_of(_CODE, faults)
    return settings


def _dealt_teams(given: TypedSettings, world: World, seats: int) -> list[Colour]:
    if given.mode in ("open", "rabbit"):
        return ["rogue"] * seats
    based = {base.team for base in world.bases}
    colours = [
        colour
        for colour in COLOURS
        if given.team_limits.get(colour, 1) and (given.mode != "ctf" or colour in based)
    ]
    # As many teams as can have two players each; the others are opened when those are full.
    usual = colours[: max(2, seats // 2)]
    teams: list[Colour] = []
    for _ in range(seats):
        free = [each for each in colours if teams.count(each) < given.team_limits.get(each, seats)]
        choices = [each for each in free if each in usual] or free or ["rogue"]
        teams.append(min(choices, key=teams.count))
    return teams


def _seat_faults(
    given: TypedSettings, teams: list[Colour], world: World, seats: int
) -> Iterator[Fault]:
    most = MOST_SEATS if given.player_limit is None else min(given.player_limit, MOST_SEATS)
    if seats > most:
        yield Fault("too_many_seats", f"this match takes at most {most} seats", field="seats")
    elif len(teams) != seats:
        yield Fault("wrong_length", f"name a team for each of the {seats} seats", field="teams")
    if given.mode in ("open", "rabbit"):
        return
    based = {base.team for base in world.bases}
    if given.mode == "ctf" and len(based) < 2:
        yield Fault("no_bases", "capture the flag needs bases of two colours", field="mode")
    for team, count in Counter(teams).items():
        if count > (limit := given.team_limits.get(team, count)):
            message = f"{count} seats would be {team}, but there is room for {limit}"
            yield Fault("team_full", message, field="team_limits")
        if given.mode == "ctf" and team != "rogue" and team not in based:
            yield Fault("no_bases", f"this world has no {team} base", field="teams")


def _play_faults(settings: Settings, world: World) -> Iterator[Fault]:
    try:
        tuning = Tuning(world, settings)
    except VariableError as error:
        yield Fault("invalid_variable", str(error), field=f"variables.{error.name}")
        return
    count = settings.random_flags
    for word, copies in [*settings.flags.items(), *(f for z in world.zones for f in z.own_flags)]:
        count += copies * len(tuning.named(word))
    if count > MOST_FLAGS:
        message = f"there would be {count} flags; the limit is {MOST_FLAGS}"
        yield Fault("too_many_flags", message, field="flags")
