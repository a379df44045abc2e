"""The rules that BZFlag's maintainers set for flag ideas, as checks.

Whether a flag teaches a new skill, or is mean, is still for a person to judge.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import msgspec

from warlog_engine import Fault
from warlog_events.record import decode, encode
from warlog_games.arena.flags.built_in import FLAGS
from warlog_games.arena.flags.declaration import PLAIN, FlagType, Traits, traits_of
from warlog_games.arena.flags.stock import STOCK_FLAGS
from warlog_games.arena.flags.trials import Trials
from warlog_games.arena.variables import resolved

_LONGEST_DESCRIPTION = 200
_LONGEST_NAME = 40
_STOCK = {flag.code for flag in STOCK_FLAGS}
_LETHAL_STOCK_SHOTS = {"", "F", "MG", "R", "L", "SB", "GM", "SW"}
_MAY_BE_HARMLESS = ("TH", "HL")
_MAY_REQUIRE = ("JP", "NJ", "R", "PZ", "G", "CB", "MQ", "LG", "HG", "DZ", "RD", "NR")
_MAY_DO_NOTHING = ("US", "WA")


def flag_faults(flag: FlagType, added: Sequence[FlagType] = ()) -> list[Fault]:
    """The rules that a new flag breaks, beside the built-in flags and those already `added`."""
    return list(_cached_faults(encode((flag, added))))


def faults_among(flag: FlagType, others: Sequence[FlagType]) -> list[Fault]:
    try:
        traits = traits_of(flag, resolved({}))
    except (ValueError, msgspec.ValidationError) as error:
        # No effect scores, wins or stuns, so asking for one ends here.
        return [Fault("limited_power", f"its effects are not ones that a flag can have: {error}")]
    declared = [*_novelty(flag, traits, others), *_fairness(flag, traits, others)]
    return declared or list(_in_play(flag, [each for each in others if each.code not in FLAGS]))


@lru_cache(maxsize=256)
def _cached_faults(stored: bytes) -> list[Fault]:
    flag, added = decode(stored, tuple[FlagType, list[FlagType]])
    return faults_among(flag, [*FLAGS.values(), *added])


def _changes(traits: Traits) -> set[tuple[str, object]]:
    pairs = ((name, getattr(traits, name)) for name in traits.__struct_fields__)
    return {(name, value) for name, value in pairs if value != getattr(PLAIN, name)}


def _novelty(flag: FlagType, traits: Traits, others: Sequence[FlagType]) -> Iterator[Fault]:
    if flag.kind == "team" or not re.fullmatch("[A-Z]{1,2}", flag.code):
        yield Fault("new_and_brief", "it must be good or bad, with a code of one or two capitals")
    if not (
        0 < len(flag.description) <= _LONGEST_DESCRIPTION and 0 < len(flag.name) <= _LONGEST_NAME
    ):
        limits = f"{_LONGEST_NAME} characters, and a description of 1 to {_LONGEST_DESCRIPTION}"
        yield Fault("new_and_brief", f"it needs a name of 1 to {limits}")
    variables, own, parts = resolved({}), _changes(traits), []
    for other in others:
        theirs = _changes(traits_of(other, variables))
        if flag.code == other.code or flag.name.casefold() == other.name.casefold():
            yield Fault("new_and_brief", f"{other.name} ({other.code}) has that code or name")
        elif theirs == own and other.kind != "team":
            yield Fault("new_and_brief", f"it does just what {other.name} does")
        if theirs and theirs <= own:
            parts.append(other.name)
    if len(parts) > 1 and flag.code not in _STOCK:
        yield Fault("no_combinations", f"it combines {' and '.join(parts)}")


def _fairness(flag: FlagType, traits: Traits, others: Sequence[FlagType]) -> Iterator[Fault]:
    if traits.off_radar and traits.out_of_sight:
        yield Fault("limited_power", "it hides the tank from both radar and sight")
    if set(traits.immune_to) >= _LETHAL_STOCK_SHOTS:
        yield Fault("limited_power", "no stock shot can kill its holder")
    is_countered = any(other.code in flag.countered_by for other in others)
    has_drawback = bool(flag.drawback and flag.drawback.strip())
    if flag.kind == "good" and flag.code not in _STOCK and not (has_drawback or is_countered):
        yield Fault("balance", "a good flag needs a drawback, or a known flag that counters it")
    if traits.on_hit != "kill" and flag.code not in _MAY_BE_HARMLESS:
        yield Fault("shots_kill", "its shots do not kill")
    if flag.requires and flag.code not in _MAY_REQUIRE:
        yield Fault("no_needed_settings", f"it works only with {flag.requires}")


def _in_play(flag: FlagType, added: list[FlagType]) -> Iterator[Fault]:
    trials = Trials(flag, added if flag.code in FLAGS else [*added, flag])
    if not trials.spares_its_holder():
        yield Fault("never_kills_owner", "a tank that holds it and does nothing dies")
    if flag.kind == "bad" and not trials.leaves_a_tank_able():
        message = "in 15 s its holder cannot drive 50 units, turn 90 degrees and fire"
        yield Fault("not_crippling", message)
    if flag.code not in _MAY_DO_NOTHING and not trials.makes_a_difference():
        yield Fault("useful", "no trial goes differently with it than without")
