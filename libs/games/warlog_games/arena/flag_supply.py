"""How flags enter the world, and where dropped ones land."""

from math import sqrt

from warlog_games.arena.match import Match
from warlog_games.arena.places import (
    SAME_HEIGHT,
    base_under,
    bases_of,
    has_headroom,
    is_safe,
    spots,
    top_of,
)
from warlog_games.arena.settings import MOST_FLAGS
from warlog_games.arena.space.vectors import ORIGIN, Vector, length, minus
from warlog_games.arena.state import NEVER, Flag
from warlog_games.arena.teams import FLAG_OF_TEAM, TEAM_OF_FLAG
from warlog_games.arena.variables import TICKS_PER_SECOND, ticks

_TRIES = 200
_REFILL_CHANCE = 0.00346
"""In each tick: a half-life of 10 seconds."""
_EMPTY_TEAM_TICKS = ticks(30.0)


def lay_out_flags(match: Match) -> None:
    settings, flags = match.settings, match.state.flags
    teams = [team for team in FLAG_OF_TEAM if team in match.state.team_scores]
    team_flags = [FLAG_OF_TEAM[team] for team in teams if settings.mode == "ctf"]
    flags += [Flag("team", code) for code in team_flags]
    wanted: list[tuple[str, int, int | None]] = [
        *((word, count, None) for word, count in sorted(settings.flags.items())),
        *((*own, index) for index, zone in enumerate(match.world.zones) for own in zone.own_flags),
    ]
    for word, count, zone in wanted:
        for flag_type in match.tuning.named(word):
            if flag_type.kind != "team":
                flags += [Flag("fixed", flag_type.code, zone) for _ in range(count)]
            elif flag_type.code in team_flags:
                flags += [Flag("team", flag_type.code) for _ in range(count)]
    for _ in range(settings.random_flags):
        flags.append(Flag("random" if settings.random_flags_stay else "refill", ""))
    del flags[MOST_FLAGS:]
    for number, flag in enumerate(flags):
        if flag.source != "refill" or match.draw(f"flag {number}") < 0.5:
            _enter(match, number)
            flag.lands_at = 0


def vanish(match: Match, number: int) -> None:
    """Take a flag that nobody holds out of the world. Most come back at once."""
    flag = match.state.flags[number]
    flag.position, flag.drops, flag.shots = None, 0, 0
    if flag.source not in ("refill", "gift"):
        _enter(match, number)


def throw(match: Match, number: int, start: Vector, height: float) -> None:
    """Let a flag land beneath `start`, `height` times as high as usual on its way."""
    flag = match.state.flags[number]
    flag.drops, flag.dropped = flag.drops + 1, match.state.tick
    footing = match.terrain.footing(*start)
    spot = (start[0], start[1], footing.z)
    is_sound = is_safe(match, footing) and has_headroom(match, spot)
    if flag.source == "team":
        base = base_under(match, spot)
        is_foreign = base is not None and base.team != TEAM_OF_FLAG[flag.code]
        is_barred = spot[2] > SAME_HEIGHT and not base and not match.settings.flags_on_buildings
        spot = (
            spot if is_sound and not is_foreign and not is_barred else _refuge(match, number, spot)
        )
    elif (
        not is_sound
        or _is_used_up(match, flag)
        or (spot[2] > SAME_HEIGHT and not match.settings.flags_on_buildings)
    ):
        vanish(match, number)
        return
    flag.position, flag.lands_at = spot, match.state.tick + _flight_ticks(match, height)


def restock(match: Match) -> None:
    tick, flags = match.state.tick, match.state.flags
    if not match.settings.random_flags_stay and match.draw("refill") < _REFILL_CHANCE:
        empty = (n for n, flag in enumerate(flags) if flag.source == "refill" and _is_out(flag))
        if (number := next(empty, None)) is not None:
            _enter(match, number)
    if tick % TICKS_PER_SECOND:
        return
    stranded = []
    for number, flag in enumerate(flags):
        if flag.source == "team":
            if flag.holder is None and tick >= flag.dropped + _EMPTY_TEAM_TICKS:
                flag.position = flag.position if _is_manned(match, flag) else None
        elif flag.source in ("fixed", "random") and _is_out(flag):
            stranded.append(number)
    if stranded:
        # By turns, since a search is costly and the world may have no place for any of them.
        _enter(match, stranded[tick // TICKS_PER_SECOND % len(stranded)])


def _enter(match: Match, number: int) -> None:
    flag, purpose = match.state.flags[number], f"flag {number}"
    if flag.source == "team":
        flag.position = _home(match, number) if _is_manned(match, flag) else None
        flag.lands_at = match.state.tick
        return
    if flag.source != "fixed":
        if not match.tuning.drawable:
            return
        flag.code = match.choose(purpose, match.tuning.drawable).code
    words = {flag.code, match.tuning.types[flag.code].kind}
    zones = [zone for zone in match.world.zones if words & set(zone.flags)]
    areas = [zone.area for zone in (zones if flag.zone is None else [match.world.zones[flag.zone]])]
    spread = max(match.variables["_worldSize"] - match.variables["_baseSize"], 0.0) / 2.0
    found = spots(match, purpose, areas, spread, match.settings.flags_on_buildings, _TRIES)
    flag.position = next((spot for spot in found if has_headroom(match, spot)), None)
    flag.lands_at = match.state.tick + _flight_ticks(match, 1.0)


def _flight_ticks(match: Match, height: float) -> int:
    altitude = match.variables["_flagAltitude"] * height
    return min(ticks(2.0 * sqrt(-2.0 * altitude / match.variables["_gravity"])), NEVER)


def _is_out(flag: Flag) -> bool:
    return flag.position is None and flag.holder is None


def _is_manned(match: Match, flag: Flag) -> bool:
    return any(tank.team == TEAM_OF_FLAG[flag.code] and not tank.left for tank in match.state.tanks)


def _is_used_up(match: Match, flag: Flag) -> bool:
    lasts_once = match.tuning.is_bad(flag.code) or match.traits[flag.code].on_hit == "steal"
    is_worn = flag.drops >= match.variables["_maxFlagGrabs"] or flag.shots > 0
    return lasts_once or is_worn or flag.source == "gift"


def _home(match: Match, number: int) -> Vector:
    bases = bases_of(match, TEAM_OF_FLAG[match.state.flags[number].code])
    return top_of(match.choose(f"flag {number}", bases))


def _refuge(match: Match, number: int, spot: Vector) -> Vector:
    team = TEAM_OF_FLAG[match.state.flags[number].code]
    if areas := [zone.area for zone in match.world.zones if team in zone.safety]:
        nearest = min(areas, key=lambda area: length(minus(area.position, spot)))
        if found := next(spots(match, f"flag {number}", [nearest], 0.0, True, _TRIES), None):
            return found
    is_open = is_safe(match, match.terrain.footing(*ORIGIN)) and has_headroom(match, ORIGIN)
    return ORIGIN if is_open else _home(match, number)
