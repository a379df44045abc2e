"""Reading what else stands in a world: bases, teleporters, zones, weapons and groups."""

from dataclasses import dataclass, field

from warlog_games.arena.flags.built_in import FLAGS, KINDS, flag_word
from warlog_games.arena.settings import MOST_FLAGS
from warlog_games.arena.space.vectors import ORIGIN, aimed
from warlog_games.arena.teams import BY_NUMBER, COLOURS, Colour
from warlog_games.arena.worlds.blocks import Block
from warlog_games.arena.worlds.model import Area, Weapon, Zone
from warlog_games.arena.worlds.placement import Context, Placement
from warlog_games.arena.worlds.text import Line, quoted

_SHORTEST_DELAY_S = 0.1
_USUAL_DELAY_S = 10.0


@dataclass
class Fixture:
    """As its block has it, before any group moves it."""

    head: Line
    place: Placement


@dataclass
class BasePlan(Fixture):
    team: Colour | None = None
    on_capture: str | None = None


@dataclass
class TeleporterPlan(Fixture):
    border: float = 1.12


@dataclass
class ZonePlan(Fixture):
    zone: Zone


@dataclass
class WeaponPlan(Fixture):
    weapon: Weapon


@dataclass
class GroupPlan(Fixture):
    team: Colour | None = None
    definition: str = field(init=False)

    def __post_init__(self) -> None:
        self.definition = self.head.name()


def read_base(block: Block, context: Context) -> BasePlan:
    side = context.variables["_baseSize"]
    base = BasePlan(block.head, Placement((side, side, 1.0)))
    for line in base.place.read(block, context, "color", "oncap"):
        if line.key == "color":
            base.team = BY_NUMBER[line.integers(1, 4, 1)[0]]
        else:
            base.on_capture = _flag(line, line.name(), context)
    return base


def read_teleporter(block: Block, context: Context) -> TeleporterPlan:
    name = block.head.name() if block.head.words else None
    teleporter = TeleporterPlan(block.head, Placement((0.56, 4.48, 20.16), name=name))
    for line in teleporter.place.read(block, context, "border", "horizontal"):
        if line.key == "border":
            teleporter.border = abs(line.scalar())
        else:
            context.warnings.add(line, "ignored_key", "the teleporter stays upright")
    return teleporter


def read_zone(block: Block, context: Context) -> ZonePlan:
    place = Placement()
    teams: dict[str, list[Colour]] = {"team": [], "safety": []}
    flags: list[str] = []
    own_flags = []
    for line in place.read(block, context, "team", "safety", "flag", "zoneflag"):
        if line.key in teams:
            teams[line.key] += [BY_NUMBER[number] for number in line.integers(0, 4)]
        elif line.key == "flag":
            flags += [_flag(line, word, context) for word in line.words]
        else:
            code, counted = _flag(line, line.name(), context), line.words[1:2]
            has_count = counted and counted[0].lstrip("+-")[:1].isdigit()
            own_flags.append((code, line.rest().integers(0, MOST_FLAGS, 1)[0] if has_count else 1))
    spawning, safety = tuple(teams["team"]), tuple(teams["safety"])
    unplaced = Area(ORIGIN, 0.0, place.size)
    return ZonePlan(
        block.head, place, Zone(unplaced, spawning, tuple(flags), tuple(own_flags), safety)
    )


def read_weapon(block: Block, context: Context) -> WeaponPlan:
    place = Placement()
    own_keys = ("type", "tilt", "initdelay", "delay", "color", "trigger", "eventteam")
    given = {line.key: line for line in place.read(block, context, *own_keys)}
    tilt = given["tilt"].scalar() / 360.0 if "tilt" in given else 0.0
    delays = given["delay"].numbers() if "delay" in given else []
    if any(delay < _SHORTEST_DELAY_S for delay in delays):
        context.warnings.add(given["delay"], "out_of_range", "delays under 0.1 are discarded")
    delays = [delay for delay in delays if delay >= _SHORTEST_DELAY_S] or [_USUAL_DELAY_S]
    trigger = given["trigger"].name() if "trigger" in given else "none"
    if trigger not in ("none", "oncap"):
        message = f"a weapon triggered by {quoted(trigger)} never fires"
        context.warnings.add(given["trigger"], "ignored_key", message)
    watched = given["eventteam"].integers(-1, 4, 1)[0] if "eventteam" in given else -1
    typed = given.get("type")
    weapon = Weapon(
        position=ORIGIN,
        aim=aimed(0.0, tilt),
        flag=_flag(typed, typed.name(), context) if typed and typed.words else None,
        team=BY_NUMBER[given["color"].integers(0, 4, 1)[0] if "color" in given else 0],
        first_delay_s=max(given["initdelay"].scalar(), 0.0)
        if "initdelay" in given
        else _USUAL_DELAY_S,
        delays_s=tuple(delays) if trigger == "none" else (),
        on_capture_of=(COLOURS if watched < 0 else (BY_NUMBER[watched],))
        if trigger == "oncap"
        else (),
    )
    return WeaponPlan(block.head, place, weapon)


def read_group(block: Block, context: Context) -> GroupPlan:
    group = GroupPlan(block.head, Placement())
    for line in group.place.read(block, context, "team"):
        group.team = BY_NUMBER[line.integers(1, 4, 1)[0]]
    return group


def _flag(line: Line, word: str, context: Context) -> str:
    if (code := flag_word(word)) not in FLAGS and code not in KINDS:
        context.warnings.add(
            line, "unknown_flag", f"there is no flag {quoted(code)}, unless a mod adds it"
        )
    return code
