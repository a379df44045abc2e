"""The course of a week: what closing each phase does, and which opens next."""

from collections.abc import Mapping, Sequence

from warlog_engine import Due, Prompt, Seat, Table
from warlog_games.campaign import (
    battles,
    calendar,
    casualties,
    contact,
    embedding,
    lines,
    questions,
    retreat,
    upkeep,
)
from warlog_games.campaign.advance import Advance
from warlog_games.campaign.events import BattleScheduled, Phase, PhaseOpened
from warlog_games.campaign.hooks import BattleCall, RoundStartCall
from warlog_games.campaign.intake import Intake
from warlog_games.campaign.orders import Order
from warlog_games.campaign.war import War

_FOLLOWS: Mapping[Phase, Phase] = {
    "enlist": "muster",
    "reports": "responses",
    "responses": "battles",
    "battles": "update",
}
ON_HOLD = ("committee", "break", "hold")


def close_phase(war: War, orders: Mapping[Seat, Sequence[Order]], table: Table) -> None:
    war.clerk = table.clerk
    war.clerk.follow(war.events)
    state, intake = war.state, Intake(war)
    intake.take(orders)
    match state.phase:
        case "reports":
            state.scouted = {}
            plans = {key: plan.actions for key, plan in intake.plans.by_unit.items()}
            Advance(war, plans, table.dice).run()
            intake.voyages.run()
            war.clerk.put_down()
            questions.ask_about_petitions(war)
            questions.flag_double_players(war)
        case "responses":
            retreat.turn_back_the_unwelcome(war)
            contact.make_contact(war)
            _publish_schedule(war, table)
        case "battles":
            battles.fight_all(war, table.dice)
        case "update":
            upkeep.close_round(war, table.hooks)
            state.ending = upkeep.ending(war)
    embedding.release_the_parted(war)


def open_next_phase(war: War, table: Table) -> None:
    state, settings = war.state, war.settings
    today = first_day(war, table.now_ms)
    if phase := _FOLLOWS.get(state.phase):
        open_phase(war, phase, today)
    elif state.break_weeks:
        open_phase(war, "break", today, state.break_weeks * calendar.WEEK)
        state.break_weeks = 0
    elif not settings.fast and (wait := calendar.days_until_first_weekday(today, settings)):
        open_phase(war, "hold", today, wait)
    elif state.round and _committee_sits(war, today):
        open_phase(war, "committee", today, calendar.WEEK)
    else:
        state.round += 1
        open_phase(war, "reports", today)
        table.hooks.run(RoundStartCall(war))
        casualties.clear_the_fallen(war)


def first_day(war: War, now_ms: int) -> int:
    """A phase that opens on time begins today. One that opens early has the rest of today too."""
    if 0 < war.state.ends_at_ms <= now_ms:
        return calendar.day_of(now_ms, war.settings)
    return calendar.day_of(now_ms - 1, war.settings) + 1


def open_phase(war: War, phase: Phase, day: int, days: int | None = None) -> None:
    days = getattr(war.settings.days, phase) if days is None else days
    war.state.phase, war.state.ends_at_ms = phase, calendar.start_of(day + days, war.settings)
    war.announce(PhaseOpened(war.state.round, phase))


def prompt_of(war: War) -> Prompt:
    state, is_timed = war.state, not war.settings.fast or war.state.phase in ON_HOLD
    seats = [seat for seat, player in sorted(state.players.items()) if not player.banned]
    if not is_timed:
        seats = [seat for seat in seats if _is_concerned(war, seat)]
    awaited = tuple(Due(seat) for seat in seats)
    # With nobody left to play, a fast war must not race through its rounds.
    waits = is_timed or (state.phase == "reports" and not seats)
    return Prompt(
        state.round, state.phase, awaited, ends_at_ms=state.ends_at_ms, waits_for_end=waits
    )


def _is_concerned(war: War, seat: Seat) -> bool:
    match war.state.phase:
        case "responses":
            return war.duchy_of(seat) is not None
        case "battles":
            return bool(war.state.battles) and war.settings.quest_points == "judge"
        case "update":
            return False
    return True


def _committee_sits(war: War, day: int) -> bool:
    return war.settings.committee_week and not war.settings.fast and calendar.is_in_first_week(day)


def _publish_schedule(war: War, table: Table) -> None:
    for fixture in lines.schedule(war):
        table.hooks.run(BattleCall(war, fixture))
    fixtures = lines.schedule(war)
    kept = {fixture.battle for fixture in fixtures}
    war.state.battles = [battle for battle in war.state.battles if battle.id in kept]
    for fixture in fixtures:
        battles.publish(war, BattleScheduled(fixture))
        if war.settings.quest_points == "judge":
            questions.ask_for_quest_points(war, fixture)
