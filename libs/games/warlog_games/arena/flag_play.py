"""Taking, holding and losing a flag."""

from math import sqrt

from warlog_games.arena.events import FlagDropped, FlagGrabbed, FlagTransfer
from warlog_games.arena.flag_supply import throw, vanish
from warlog_games.arena.match import Match
from warlog_games.arena.minutes import Drew
from warlog_games.arena.places import SAME_HEIGHT, spots
from warlog_games.arena.space.angles import direction
from warlog_games.arena.space.vectors import Vector
from warlog_games.arena.state import Flag, Hold, Tank
from warlog_games.arena.teams import COLOURS
from warlog_games.arena.variables import ticks

_NEGATIVITY_TICKS = ticks(5.0)
_NEAREST_ECHO, _FURTHEST_ECHO = 20.0, 60.0
_ANTIDOTE_TRIES = 200


def grab_flags(match: Match) -> None:
    takers = [tank for tank in match.living if tank.hold is None and tank.footing != "air"]
    reach = match.variables["_tankRadius"] + match.variables["_flagRadius"]
    for number, flag in enumerate(match.state.flags):
        if (spot := flag.position) is None or flag.lands_at > match.state.tick:
            continue
        x = spot[0]
        if near := [tank for tank in takers if -reach < tank.x - x < reach]:
            for tank in sorted(near, key=lambda tank: _distance(tank, spot)):
                if tank.hold is None and _reaches(match, tank, spot) and _grab(match, tank, number):
                    break


def give_flag(match: Match, tank: Tank, code: str) -> None:
    """A team flag is the one in play. Any other is made for the purpose."""
    flags = match.state.flags
    if match.tuning.types[code].kind == "team":
        number = next((n for n, flag in enumerate(flags) if flag.code == code), None)
        if number is None:
            return
        if (holder := match.alive(flags[number].holder)) is not None:
            release(match, holder)
        remove_flag(match, tank)
    else:
        remove_flag(match, tank)
        spent = (n for n, flag in enumerate(flags) if flag.source == "gift" and not flag.holder)
        number = next(spent, len(flags))
        flags[number : number + 1] = [Flag("gift", code)]
    _take(match, tank, number)
    match.announce(FlagGrabbed(match.state.tick, tank.seat, code, number, tank.position))


def steal_flag(match: Match, thief: Tank, victim: Tank) -> None:
    if (hold := victim.hold) is None:
        return
    theft = FlagTransfer(match.state.tick, victim.seat, hold.code, hold.flag, None, thief.seat)
    if match.ask("flag_transfer", theft):
        remove_flag(match, thief)
        _let_go(match, victim, hold)
        _take(match, thief, hold.flag)
        match.record(theft)


def drop_flag(match: Match, tank: Tank, height: float = 1.0) -> None:
    if (number := release(match, tank)) is not None:
        throw(match, number, tank.position, height)


def remove_flag(match: Match, tank: Tank) -> None:
    """The flag does not fall: it enters the world anew."""
    if (number := release(match, tank)) is not None:
        vanish(match, number)


def release(match: Match, tank: Tank) -> int | None:
    """Returns the id of the flag that it held, which is then nowhere."""
    if (hold := tank.hold) is None:
        return None
    _let_go(match, tank, hold)
    match.announce(FlagDropped(match.state.tick, tank.seat, hold.code, hold.flag, tank.position))
    return hold.flag


def age_flag(match: Match, tank: Tank, hold: Hold) -> None:
    held = match.state.tick - hold.since
    limit = match.settings.shake_s
    if limit is not None and held >= ticks(limit) and match.tuning.is_bad(tank.effect):
        drop_flag(match, tank)
    elif match.traits[hold.code].borrows == "bad" and held and held % _NEGATIVITY_TICKS == 0:
        _take_effect(match, tank, hold)


def count_kill(match: Match, tank: Tank) -> None:
    if tank.hold and match.settings.shake_kills and match.tuning.is_bad(tank.effect):
        tank.hold.kills += 1
        if tank.hold.kills >= match.settings.shake_kills:
            drop_flag(match, tank)


def take_antidotes(match: Match) -> None:
    for tank in match.living:
        if tank.hold and tank.hold.antidote and _reaches(match, tank, tank.hold.antidote):
            drop_flag(match, tank)


def release_locks_on(match: Match, target: Tank) -> None:
    for tank in match.state.tanks:
        if tank.lock == target.seat:
            tank.lock = None


def _distance(tank: Tank, spot: Vector) -> float:
    dx, dy = tank.x - spot[0], tank.y - spot[1]
    return sqrt(dx * dx + dy * dy)


def _reaches(match: Match, tank: Tank, spot: Vector) -> bool:
    reach = match.radius(tank) + match.variables["_flagRadius"]
    is_level = tank.footing != "air" and abs(tank.z - spot[2]) <= SAME_HEIGHT
    return is_level and _distance(tank, spot) < reach


def _grab(match: Match, tank: Tank, number: int) -> bool:
    flag = match.state.flags[number]
    grabbed = FlagGrabbed(match.state.tick, tank.seat, flag.code, number, flag.position)
    if match.ask("allow_flag_grab", grabbed) is None:
        return False
    match.clerk.take_up(tank.seat)
    if flag.source in ("random", "refill") and not flag.drops:
        good = [each.code for each in match.tuning.drawable if each.kind == "good"]
        match.clerk.note(Drew(flag.code in good, len(good) / max(1, len(match.tuning.drawable))))
    _take(match, tank, number)
    match.announce(grabbed)
    match.clerk.put_down()
    return True


def _take(match: Match, tank: Tank, number: int) -> None:
    flag = match.state.flags[number]
    flag.position, flag.holder = None, tank.seat
    tank.hold = hold = Hold(number, flag.code, match.state.tick)
    _take_effect(match, tank, hold)
    if match.settings.antidotes and match.tuning.is_bad(tank.effect):
        spread = match.terrain.half_size
        found = spots(match, f"antidote {tank.seat}", [], spread, False, _ANTIDOTE_TRIES)
        traits = match.traits[tank.effect]
        free = (spot for spot in found if match.terrain.has_room(match.hull(spot, 0.0, traits)))
        hold.antidote = next(free, None)


def _take_effect(match: Match, tank: Tank, hold: Hold) -> None:
    purpose, effect = f"effect {tank.seat}", hold.code
    if borrows := match.traits[hold.code].borrows:
        lenders = [
            flag.code
            for flag in match.tuning.drawable
            if borrows in ("any", flag.kind) and not match.traits[flag.code].borrows
        ]
        lenders = [code for code in lenders if code != tank.effect] or lenders
        effect = match.choose(purpose, lenders) if lenders else effect
    tank.effect, traits = effect, match.traits[effect]
    if traits.off_radar:
        release_locks_on(match, tank)
    if traits.never_stops:
        tank.throttle = 0.0
    if traits.echoes:
        cosine, sine = direction(match.draw(purpose))
        distance = _NEAREST_ECHO + (_FURTHEST_ECHO - _NEAREST_ECHO) * match.draw(purpose)
        hold.echo = (cosine * distance, sine * distance)
    if traits.dazed:
        teams = [each.team for each in match.state.tanks if each.team != tank.team]
        hold.daze = match.choose(purpose, [team for team in COLOURS if team in teams] or ["rogue"])


def _let_go(match: Match, tank: Tank, hold: Hold) -> None:
    if match.traits[tank.effect].on_hit == "steal":
        tank.holds_fire_until = match.state.tick + ticks(match.variables["_thiefDropTime"])
    match.state.flags[hold.flag].holder = None
    tank.hold, tank.effect, tank.lock = None, "", None
