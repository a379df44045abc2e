"""Pulling the trigger, reload slots, locks, and the world's own weapons."""

from math import inf, sqrt

from warlog_games.arena.events import Reason, Rejected, ShotFired
from warlog_games.arena.flag_play import remove_flag
from warlog_games.arena.flags.declaration import Traits
from warlog_games.arena.flight import first_stop
from warlog_games.arena.launching import MOST_SHOTS, fire_from_point, launch, muzzle_velocity
from warlog_games.arena.match import Match, only
from warlog_games.arena.space.angles import direction
from warlog_games.arena.space.vectors import Vector, aimed, along
from warlog_games.arena.state import NEVER, DelayedShot, Tank
from warlog_games.arena.variables import ticks

_SPREAD = (0.125, -0.125)
_SHORT_OF_A_WALL = 1e-4


def pull_trigger(match: Match, tank: Tank, temporary_id: int | None) -> Reason | None:
    """Returns why it did not fire."""
    traits, tick, count = match.traits[tank.effect], match.state.tick, match.slot_count(tank)
    tank.slots += [0] * (count - len(tank.slots))
    slot = next((slot for slot in range(count) if tank.slots[slot] <= tick), None)
    if slot is None:
        return "no_free_slot"
    spacing = ticks(match.variables["_reloadTime"] / count) if traits.trigger_happy else 0
    if (
        tick < max(tank.holds_fire_until, tank.fired + spacing)
        or len(match.state.shots) >= MOST_SHOTS
    ):
        return "holding_fire"
    if traits.drives_through and match.is_in_building(tank):
        return "inside_building"
    if tank.hold and (delay := ticks(traits.shot_delay_s)):
        tank.slots[slot] = NEVER
        tank.delayed.append(
            DelayedShot(tick + delay, slot, tank.hold.code, tank.effect, temporary_id)
        )
    elif not _discharge(match, tank, slot, tank.flag_code, tank.effect, temporary_id):
        return "vetoed"
    tank.fired = tick
    _count_against_limit(match, tank)
    return None


def fire_delayed(match: Match, tank: Tank) -> None:
    for due in [each for each in tank.delayed if each.due <= match.state.tick]:
        tank.delayed.remove(due)
        tank.slots[due.slot] = 0
        if not _discharge(match, tank, due.slot, due.code, due.effect, due.temporary_id):
            rejected = Rejected(match.state.tick, tank.seat, "fire", "vetoed", due.temporary_id)
            match.record(rejected, only(tank))


def lock(match: Match, tank: Tank) -> Reason | None:
    if match.traits[tank.effect].shot_path != "guided":
        return "cannot_lock"
    cosine, sine = direction(tank.heading)
    nearest, tank.lock = inf, None
    for other in match.living:
        dx, dy = other.x - tank.x, other.y - tank.y
        distance = sqrt(dx * dx + dy * dy)
        is_ahead = dx * cosine + dy * sine > 0.0
        is_in_line = abs(dy * cosine - dx * sine) < match.variables["_lockOnAngle"] * distance
        if (
            is_ahead
            and is_in_line
            and distance < nearest
            and not match.traits[other.effect].off_radar
        ):
            nearest, tank.lock = distance, other.seat
    return "no_target" if tank.lock is None else None


def fire_world_weapons(match: Match) -> None:
    timers = match.state.weapons
    for index, (due, fired) in enumerate(timers):
        if due <= match.state.tick:
            weapon = match.world.weapons[index]
            timers[index] = (due + ticks(weapon.delays_s[fired % len(weapon.delays_s)]), fired + 1)
            fire_from_point(match, weapon.position, weapon.aim, weapon.flag, weapon.team)


def _discharge(
    match: Match, tank: Tank, slot: int, code: str | None, effect: str, temporary_id: int | None
) -> bool:
    def shot(number: int, traits: Traits, spread: float = 0.0) -> ShotFired:
        heading = tank.heading + (0.5 if traits.shoots_backward else 0.0)
        muzzle = _muzzle(match, tank, traits, aimed(heading, 0.0))
        aim = aimed(heading + spread, 0.0)
        velocity = muzzle_velocity(match, traits, aim, (tank.vx, tank.vy, 0.0))
        return ShotFired(match.state.tick, number, tank.seat, code, muzzle, velocity, temporary_id)

    fired = match.ask("shot_firing", shot(match.take_shot_id(), match.traits[effect]))
    if fired is None:
        return False
    if fired.flag != code:
        code, effect = fired.flag, fired.flag or ""
        fired = shot(fired.shot, match.traits[effect])
    traits = match.traits[effect]
    tank.slots[slot] = match.state.tick + ticks(match.variables["_reloadTime"] * traits.reload)
    others = [shot(match.take_shot_id(), traits, side) for side in _SPREAD if traits.spread]
    for each in (fired, *others):
        launch(match, each, tank.team, effect, tank.zoned)
    return True


def _muzzle(match: Match, tank: Tank, traits: Traits, aim: Vector) -> Vector:
    if traits.shot_path == "wave":
        return tank.position
    start = match.muzzle_level(tank)
    front = match.variables["_muzzleFront"] - match.variables["_tankRadius"] + match.radius(tank)
    # A barrel that pokes into a wall must not fire from behind it.
    if stop := first_stop(match, start, aim, front, traits, tank.zoned):
        front = max(stop.distance - _SHORT_OF_A_WALL, 0.0)
    return along(start, aim, front)


def _count_against_limit(match: Match, tank: Tank) -> None:
    if tank.hold is None:
        return
    limits, kind = match.settings.shot_limits, match.tuning.types[tank.hold.code].kind
    if limit := limits.get(tank.hold.code, limits.get(kind)):
        flag = match.state.flags[tank.hold.flag]
        flag.shots += 1
        if flag.shots >= limit:
            remove_flag(match, tank)
