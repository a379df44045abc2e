"""Why an order had its result, and what the dice did for each nation."""

from collections.abc import Iterator

from warlog_engine import Luck, Minute, Working
from warlog_games.nations import events
from warlog_games.nations.battle import Contest
from warlog_games.nations.odds import odds_of
from warlog_games.nations.orders import Move
from warlog_games.nations.settings import Settings


def explain(minute: Minute, settings: Settings) -> Iterator[Working]:
    if not minute.was_reached:
        yield Working("not_reached", "It never ran, as the seat had no nation by then.")
    elif isinstance(minute.order, Move) and minute.order.path and not minute.events:
        yield Working("engaged", "It was attacked, or its army was, before its own step came.")
    elif minute.order is not None and not minute.events:
        yield Working("no_change", "It was carried out, and changed nothing that is reported.")
    for event in minute.events:
        match event:
            case events.OrderVoided() | events.UnitHalted():
                yield Working(event.rule, event.message)
            case events.BattleFought():
                yield from _battle(event, settings)
            case events.AnnexationRolled():
                fate = "the judges vote" if event.die >= event.needed else "it fails"
                shown = f"A d{settings.occupation.annexation_die} shows {event.die} (its roll + 1)"
                yield Working("annexation", f"{shown}, and needs {event.needed}, so {fate}.")
            case events.InvasionLaunched():
                crossing = f"A crossing to {event.beach} lasts until day {event.arrives_day}."
                yield Working("crossing", crossing)
            case events.UnitMoved(how="advance"):
                yield Working("advance", f"No defender is left in {event.target}, so it falls.")


def luck(minute: Minute, settings: Settings) -> Iterator[Luck]:
    battles = (event for event in minute.events if isinstance(event, events.BattleFought))
    contests = (note for note in minute.notes if isinstance(note, Contest))
    for battle, seats in zip(battles, contests, strict=True):
        odds = odds_of(battle.attacker.modifiers, battle.defender.modifiers, settings.battle)
        for seat, roll, chance, side in (
            (seats.attacker, battle.attacker, odds.win, "attacker"),
            (seats.defender, battle.defender, odds.loss, "defender"),
        ):
            yield Luck.of_die(seat, "battle dice", roll.die, 1, settings.battle.die)
            yield Luck.of_chance(seat, "battles won", battle.winner == side, chance.value)
    faces = settings.occupation.annexation_die
    for event in minute.events:
        if isinstance(event, events.AnnexationRolled) and minute.seat:
            passes = max(0, min(faces, faces - event.needed + 1)) / faces
            yield Luck.of_chance(minute.seat, "annexation rolls", event.die >= event.needed, passes)


def _battle(battle: events.BattleFought, settings: Settings) -> Iterator[Working]:
    for rule, roll in (("attack", battle.attacker), ("defence", battle.defender)):
        terms = "".join(f" {each.bp:+} ({each.label})" for each in roll.modifiers)
        die = f"a d{settings.battle.die} shows {roll.die} (its roll + 1)"
        yield Working(rule, f"{roll.nation}'s unit {roll.unit}: {die}{terms} = {roll.total}.")
    odds = odds_of(battle.attacker.modifiers, battle.defender.modifiers, settings.battle)
    chances = (
        f"{odds.win.fraction} to win, {odds.tie.fraction} to tie, {odds.loss.fraction} to lose"
    )
    yield Working("odds", f"Before the dice, the attacker's chances were {chances}.")
    if battle.winner is None:
        yield Working("tie", f"A margin of {battle.margin} defeats nobody, so the attack is off.")
    else:
        row = f"the loser's fate is `{battle.fate}`, at {battle.eco} eco"
        yield Working("defeat", f"The {battle.winner} wins by {battle.margin}, for which {row}.")
