"""One twentieth of a second. Planned turns and live play both come down to this."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Literal

from warlog_engine import Seat
from warlog_games.arena import driving, firing, flag_play
from warlog_games.arena.captures import look_for_capture
from warlog_games.arena.controls import Control
from warlog_games.arena.deaths import kill
from warlog_games.arena.ending import ending_of, limit_reached
from warlog_games.arena.events import GameEnd, Reason, Rejected, Tick
from warlog_games.arena.flag_supply import restock
from warlog_games.arena.hits import run_over
from warlog_games.arena.match import Match, only
from warlog_games.arena.minutes import Drove
from warlog_games.arena.motion import Move
from warlog_games.arena.obeying import obey
from warlog_games.arena.rabbit import choose_rabbit
from warlog_games.arena.shots import advance_shots
from warlog_games.arena.space.terrain import BARRIER
from warlog_games.arena.spawning import spawn
from warlog_games.arena.state import EndReason, Tank
from warlog_games.arena.targets import Target
from warlog_games.arena.teleporting import teleport_tank


def play(match: Match, controls: Mapping[Seat, Sequence[Control]], ticks: int) -> None:
    """Play so many ticks, or until the match ends. Controls count their ticks from the first."""
    by_tick: dict[int, dict[Seat, Control]] = {}
    for seat, plan in controls.items():
        for control in plan:
            of_tick = by_tick.setdefault(control.tick, {})
            of_tick[seat] = of_tick[seat].then(control) if seat in of_tick else control
    for offset in range(ticks):
        if match.state.ending is None:
            _tick(match, by_tick.get(offset, {}))


def finish(match: Match, reason: EndReason) -> None:
    """Unless a mod has already decided the match."""
    state = match.state
    state.ending = state.ending or ending_of(state, match.settings, reason)
    match.announce(GameEnd(state.tick, state.ending))
    # The result stands, whatever the mods would still do.
    match.commands.clear()


def _tick(match: Match, controls: Mapping[Seat, Control]) -> None:
    state = match.state
    match.commands_this_tick = match.bends_this_tick = 0
    _run_timers(match)
    for seat in sorted(controls):
        match.clerk.take_up(seat, controls[seat])
        _apply(match, match.tanks[seat], controls[seat])
        obey(match)
    _fire(match, controls)
    targets, fatal_surfaces = _move(match, controls)
    if state.shots:
        advance_shots(match, targets, partial(obey, match))
    for tank in match.living:
        if tank.seat in fatal_surfaces:
            kill(match, tank, "death_surface", message=fatal_surfaces[tank.seat])
        elif match.is_flooded(tank.z):
            kill(match, tank, "water")
    run_over(match)
    obey(match)
    _handle_flags(match)
    if match.settings.mode == "rabbit":
        choose_rabbit(match)
    match.notify(Tick(state.tick))
    obey(match)
    if reason := ("mod" if state.ending else limit_reached(state, match.settings)):
        finish(match, reason)
    state.tick += 1


def _run_timers(match: Match) -> None:
    for tank in match.state.tanks:
        if tank.hold:
            flag_play.age_flag(match, tank, tank.hold)
        elif not tank.alive and _is_due(match, tank):
            match.clerk.take_up(tank.seat)
            spawn(match, tank)
            match.clerk.put_down()
        obey(match)


def _is_due(match: Match, tank: Tank) -> bool:
    # A rabbit that a mod killed at the end of the last tick has yet to be replaced.
    awaits_successor = tank.was_rabbit and tank.team == "rabbit"
    is_wanted = tank.spawnable and not tank.left and not awaits_successor
    return is_wanted and tank.spawns_at <= match.state.tick


def _apply(match: Match, tank: Tank, control: Control) -> None:
    if control.speed is not None:
        tank.speed_control = control.speed
    if control.turn is not None:
        tank.turn_control = control.turn
    if control.lock:
        _reject(match, tank, "lock", firing.lock(match, tank) if tank.alive else "dead")
    if control.drop:
        _reject(match, tank, "drop", _drop(match, tank))
    if control.jump and not tank.alive:
        _reject(match, tank, "jump", "dead")


def _drop(match: Match, tank: Tank) -> Reason | None:
    if tank.hold is None:
        return "no_flag" if tank.alive else "dead"
    if match.tuning.is_bad(tank.effect):
        return "flag_sticks"
    if match.terrain.encloses(match.centre(tank)) and match.stoppers(tank) == BARRIER:
        # A mesh is only its faces, which would then keep the tank in for good.
        return "inside_building"
    flag_play.drop_flag(match, tank)
    return None


def _fire(match: Match, controls: Mapping[Seat, Control]) -> None:
    for tank in match.state.tanks:
        control = controls.get(tank.seat)
        match.clerk.take_up(tank.seat, control)
        if tank.delayed:
            firing.fire_delayed(match, tank)
        if control and control.fire is not None:
            reason = firing.pull_trigger(match, tank, control.fire) if tank.alive else "dead"
            _reject(match, tank, "fire", reason, control.fire)
        elif match.traits[tank.effect].trigger_happy:
            firing.pull_trigger(match, tank, None)
        obey(match)
    match.clerk.put_down()
    firing.fire_world_weapons(match)
    obey(match)


def _move(match: Match, controls: Mapping[Seat, Control]) -> tuple[list[Target], dict[Seat, str]]:
    targets, fatal_surfaces = [], {}
    for tank in match.living:
        traits, start, heading = match.traits[tank.effect], tank.position, tank.heading
        turn = driving.steer(match, tank, traits)
        control = controls.get(tank.seat)
        match.clerk.take_up(tank.seat, control)
        if control and control.jump and not driving.jump(match, tank, traits):
            _reject(match, tank, "jump", "cannot_jump")
        if traits.jumps == "by_itself":
            driving.bounce(match, tank)
        move = Move(match, tank, traits)
        move.make(turn)
        if control:
            drove = Drove(match.state.tick, start, tank.position, tank.heading, tank.speed)
            match.clerk.note(drove)
        if move.death is not None:
            fatal_surfaces[tank.seat] = move.death
        if teleport_tank(match, tank, start, heading, move.nearby):
            start = tank.position
        targets.append(Target(match, tank, start))
    match.clerk.put_down()
    obey(match)
    return targets, fatal_surfaces


def _handle_flags(match: Match) -> None:
    if match.settings.mode == "ctf":
        for tank in match.living:
            look_for_capture(match, tank)
            obey(match)
    flag_play.grab_flags(match)
    if match.settings.antidotes:
        flag_play.take_antidotes(match)
    obey(match)
    restock(match)


def _reject(
    match: Match,
    tank: Tank,
    control: Literal["fire", "jump", "drop", "lock"],
    reason: Reason | None,
    temporary_id: int | None = None,
) -> None:
    if reason:
        rejected = Rejected(match.state.tick, tank.seat, control, reason, temporary_id)
        match.record(rejected, only(tank))
