"""From a tank's controls to its velocity."""

from math import sqrt

from warlog_games.arena.controls import FULL
from warlog_games.arena.flags.declaration import Traits
from warlog_games.arena.match import Match
from warlog_games.arena.space.angles import TAU, clamped, direction
from warlog_games.arena.state import Tank
from warlog_games.arena.variables import TICK_S, ticks
from warlog_games.arena.worlds.model import Physics

_REVERSE = -0.5
_SLOWEST_WITHOUT_STOPPING = 0.5
_SPEED_PER_ACCELERATION = 20.0
_BOUNCE_DELAY_TICKS = ticks(0.2)
_WEAKEST_BOUNCE = 0.25
_FASTEST = 5000.0
"""Bounds the work of one move, whatever the variables and surfaces multiply up to."""


def steer(match: Match, tank: Tank, traits: Traits) -> float:
    """Set the tank's velocity for this tick. Returns how far it would turn, in turns."""
    throttle, rudder = _commands(match, tank, traits)
    if traits.agile:
        _notice_swerve(match, tank, throttle)
    tank.throttle = throttle
    if tank.footing == "air" and tank.z > 0.0 and not traits.wings:
        return tank.spin * TICK_S / TAU

    top_speed, top_spin = _top_rates(match, tank, traits)
    physics = None if tank.surface is None else match.world.surfaces[tank.surface].physics
    gain, swing = _accelerations(match, traits, physics, top_speed)
    speed, spin = clamped(throttle * top_speed, _FASTEST), rudder * top_spin
    tank.speed = tank.speed + clamped(speed - tank.speed, gain * TICK_S) if gain else speed
    tank.spin = tank.spin + clamped(spin - tank.spin, swing * TICK_S) if swing else spin
    turn = tank.spin * TICK_S / TAU
    cosine, sine = direction(tank.heading + turn / 2.0) if tank.speed else (0.0, 0.0)
    tank.vx, tank.vy = tank.speed * cosine, tank.speed * sine
    return turn + _carry(tank, physics) if physics else turn


def jump(match: Match, tank: Tank, traits: Traits) -> bool:
    """Whether it could."""
    if traits.wings:
        if tank.flaps + 1 > match.variables["_wingsJumpCount"] or tank.z < 0.0:
            return False
        lift = match.variables["_wingsJumpVelocity"]
        tank.flaps += 1
        _take_off(match, tank, tank.vz + lift if tank.vz < 0.0 else max(tank.vz, lift))
        return True
    allowed = traits.jumps == "always" or (match.settings.jumping and traits.jumps is None)
    if allowed := allowed and _has_foothold(tank):
        _take_off(match, tank, match.variables["_jumpVelocity"])
    return allowed


def bounce(match: Match, tank: Tank) -> None:
    if _has_foothold(tank) and match.state.tick > tank.landed + _BOUNCE_DELAY_TICKS:
        strength = _WEAKEST_BOUNCE + (1.0 - _WEAKEST_BOUNCE) * match.draw(f"bounce {tank.seat}")
        _take_off(match, tank, match.variables["_jumpVelocity"] * strength)


def _has_foothold(tank: Tank) -> bool:
    return tank.footing != "air" and tank.z >= 0.0


def _take_off(match: Match, tank: Tank, vz: float) -> None:
    if tank.footing == "slope" and match.variables["_noClimb"]:
        tank.vx = tank.vy = tank.speed = 0.0
    tank.vz = vz


def _commands(match: Match, tank: Tank, traits: Traits) -> tuple[float, float]:
    sign = -FULL if traits.reversed_controls else FULL
    throttle, rudder = max(tank.speed_control / sign, _REVERSE), tank.turn_control / sign
    if not tank.effect:
        return throttle, rudder
    match traits.never_goes:
        case "left":
            rudder = min(rudder, 0.0)
        case "right":
            rudder = max(rudder, 0.0)
        case "forward":
            throttle = min(throttle, 0.0)
        case "back":
            throttle = max(throttle, 0.0)
    if traits.never_stops and abs(throttle) < _SLOWEST_WITHOUT_STOPPING:
        throttle = _SLOWEST_WITHOUT_STOPPING * (-1.0 if (throttle or tank.throttle) < 0.0 else 1.0)
    if traits.drives_through and throttle < 0.0 and match.is_in_building(tank):
        throttle = 0.0
    return throttle, rudder


def _notice_swerve(match: Match, tank: Tank, throttle: float) -> None:
    sharp = match.variables["_agilityVelDelta"] * (0.5 if throttle < 0.0 else 1.0)
    hold, tick = tank.hold, match.state.tick
    if hold and tick >= hold.agile_until and abs(throttle - tank.throttle) > sharp:
        hold.agile_until = tick + ticks(match.variables["_agilityTimeWindow"])


def _top_rates(match: Match, tank: Tank, traits: Traits) -> tuple[float, float]:
    variables = match.variables
    speed, spin = variables["_tankSpeed"] * traits.speed, variables["_tankAngVel"] * traits.turn
    if traits.agile and tank.hold and match.state.tick < tank.hold.agile_until:
        speed *= variables["_agilityAdVel"]
    if traits.burrows and tank.z < 0.0:
        speed, spin = speed * variables["_burrowSpeedAd"], spin * variables["_burrowAngularAd"]
    return speed, spin


def _accelerations(
    match: Match, traits: Traits, physics: Physics | None, top_speed: float
) -> tuple[float, float]:
    """0 is no limit."""
    linear, angular = match.settings.linear_acceleration, match.settings.angular_acceleration
    if traits.momentum:
        linear, angular = match.variables["_momentumLinAcc"], match.variables["_momentumAngAcc"]
    if physics and physics.slide_s:
        return top_speed / physics.slide_s, angular
    return linear * _SPEED_PER_ACCELERATION, angular


def _carry(tank: Tank, physics: Physics) -> float:
    """Add the surface's own motion. Returns how far it turns the tank."""
    turns_a_second = 0.0
    if physics.linear:
        x, y, z = physics.linear
        tank.vx, tank.vy, tank.vz = tank.vx + x, tank.vy + y, clamped(tank.vz + z, _FASTEST)
    if physics.angular:
        turns_a_second, x, y = physics.angular
        tank.vx -= turns_a_second * TAU * (tank.y - y)
        tank.vy += turns_a_second * TAU * (tank.x - x)
    if (speed := sqrt(tank.vx * tank.vx + tank.vy * tank.vy)) > _FASTEST:
        tank.vx, tank.vy = tank.vx * _FASTEST / speed, tank.vy * _FASTEST / speed
    return turns_a_second * TICK_S
