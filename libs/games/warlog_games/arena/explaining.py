"""Why a control or a death had its result, and what the dice did for each tank."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from warlog_engine import Luck, Minute, Working
from warlog_games.arena import events
from warlog_games.arena.controls import Control
from warlog_games.arena.minutes import Drew, Drove
from warlog_games.arena.space.angles import degrees
from warlog_games.arena.wording import in_words

_REASONS: Mapping[events.Reason, str] = {
    "dead": "The tank was dead.",
    "no_free_slot": "Every slot was still reloading.",
    "holding_fire": "The tank had to hold its fire, or the air was full of shots.",
    "inside_building": "The tank was inside a building.",
    "vetoed": "A mod vetoed it.",
    "cannot_jump": "The tank had no foothold, or the match or its flag allows no jump.",
    "no_flag": "The tank held no flag.",
    "flag_sticks": "A bad flag cannot be dropped at will.",
    "cannot_lock": "Only a guided missile locks on.",
    "no_target": "No tank that shows on radar was ahead, within the lock-on angle.",
}
_NOT_REACHED = "It was merged with another control for its tick, or the match ended before it."
_SPAWN = "Of the free places that the dice offer, the one furthest from danger is taken"


def explain(minute: Minute) -> Iterator[Working]:
    if not minute.was_reached:
        yield Working("not_reached", _NOT_REACHED)
    drives = [note for note in minute.notes if isinstance(note, Drove)]
    for drove in drives:
        way = f"from {_point(drove.start)} to {_point(drove.end)}"
        pace = f"heading {degrees(drove.heading):.1f} degrees, speed {drove.speed:.2f}"
        yield Working("driving", f"In tick {drove.tick} the tank went {way}: {pace}.")
    if isinstance(minute.order, Control) and minute.was_reached and not drives:
        yield Working("dead", "The tank was dead. Its speed and turn hold for when it spawns.")
    for event in minute.events:
        match event:
            case events.Rejected():
                yield Working(
                    event.reason, f"It could not {event.control}. {_REASONS[event.reason]}"
                )
            case events.ShotFired():
                yield from _flight(event, minute)
            case events.Spawned():
                yield Working("spawn", f"{_SPAWN}: {_point(event.position)}.")
            case events.PlayerDied():
                means = f", with shot {event.shot}" if event.shot is not None else ""
                flag = f", under the flag {event.flag_used}" if event.flag_used else ""
                yield Working(event.cause, f"{in_words(event).capitalize()}{means}{flag}.")


def luck(minute: Minute) -> Iterator[Luck]:
    for note in minute.notes:
        if isinstance(note, Drew) and minute.seat:
            yield Luck.of_chance(minute.seat, "good flags", note.is_good, note.chance)


def _flight(fired: events.ShotFired, minute: Minute) -> Iterator[Working]:
    muzzle = f"from {_point(fired.position)} with velocity {_point(fired.velocity)}"
    yield Working("shot", f"Shot {fired.shot} leaves {muzzle}.")
    for event in chain(minute.events, minute.later_events()):
        if event is fired or getattr(event, "shot", None) != fired.shot:
            continue
        place = f" at {_point(event.position)}" if isinstance(event, events.ShotEvent) else ""
        yield Working("flight", f"{in_words(event).capitalize()}{place}.")
        if isinstance(event, events.ShotEnded):
            return


def _point(vector: Sequence[float]) -> str:
    return f"({', '.join(f'{each:.2f}' for each in vector)})"
