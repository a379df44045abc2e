"""The offices of a war, and what the rules ask of them."""

from typing import Any, get_args

from warlog_engine import Office, Question, Seat
from warlog_games.campaign import calendar
from warlog_games.campaign import decisions as rule
from warlog_games.campaign.events import Fixture
from warlog_games.campaign.names import folded
from warlog_games.campaign.war import War

OFFICES = (
    Office("judge", most_holders=1),
    Office("referee", most_holders=2),
    Office("committee", sees_all=False, rules=False, most_holders=3),
    Office("arbiter", rules=False, breaks_ties=True, overturns=True, most_holders=1),
)


def negotiation_id(area: str, clan: str) -> str:
    return f"negotiation-{folded(area)}-{folded(clan)}"


def quests_id(battle: str) -> str:
    return f"quests-{battle}"


def ask_about_petitions(war: War) -> None:
    for petition in war.state.petitions:
        area, clan = petition.area, petition.clan
        if war.lands[area].duke or war.lands[area].side:
            continue
        pleas = sorted(war.state.pleas.get(area, {}).items())
        details = {
            "area": area,
            "clan": clan,
            "pleas": [{"seat": s, "text": text} for s, text in pleas if clan in war.clans_of(s)],
        }
        war.questions.append(
            Question(
                negotiation_id(area, clan),
                "negotiation",
                f"{clan} asks leave to cross {area}. On what terms?",
                default=rule.Negotiated(area, clan, "refused"),
                choices=[rule.Negotiated(area, clan, terms) for terms in get_args(rule.Terms)],
                details=details,
                by_vote=True,
                offices=("judge", "referee"),
                seen_by=war.seats_of(war.atlas.side_of(clan)),
            )
        )


def ask_for_quest_points(war: War, fixture: Fixture) -> None:
    most = {line.side: line.most_quest_points for line in fixture.lines}
    limits = " and ".join(f"{points} for {side}" for side, points in most.items())
    war.questions.append(
        Question(
            quests_id(fixture.battle),
            "quest_points",
            f"What did each side win in the quests at {fixture.area}? At most {limits}.",
            default=rule.QuestPoints(fixture.battle, dict.fromkeys(most, 0)),
            details={"battle": fixture.battle, "most": most},
        )
    )


def ask_about_enlistment(war: War, seat: Seat, clan: str, name: str | None) -> None:
    choices = [rule.Admit(seat, clan, admitted, name) for admitted in (False, True)]
    others = " and ".join(war.clans_of(seat))
    war.questions.append(
        Question(
            f"enlistment-{seat}-{folded(clan)}",
            "second_clan" if others else "enlistment",
            f"Seat {seat} asks to play in {clan}{f', as well as {others}' if others else ''}.",
            default=choices[bool(others) and war.settings.admit_second_clans],
            choices=[*choices, rule.Ban(seat, True)],
            seen_by=[seat],
        )
    )


def flag_double_players(war: War) -> None:
    """Accounts whose characters' units share an area."""
    for seat in sorted(war.state.players):
        clans_in: dict[str, set[str | None]] = {}
        for unit in war.state.units:
            if unit.commander == seat:
                clans_in.setdefault(unit.area, set()).add(unit.clan)
        for fleet in war.state.fleets:
            if war.admiral(fleet) == seat:
                clans_in.setdefault(fleet.area, set()).add(fleet.clan)
        if areas := sorted(area for area, clans in clans_in.items() if len(clans) > 1):
            war.questions.append(
                Question(
                    f"two-characters-{seat}",
                    "two_characters",
                    f"Units of two characters of seat {seat} have met in {', '.join(areas)}.",
                    default=rule.Verdict(upheld=False),
                    choices=[rule.Verdict(upheld=False), rule.Ban(seat, True)],
                    details={"seat": seat, "areas": areas},
                    seen_by=(),
                )
            )


def question_for(war: War, seat: Seat, appeal: rule.Appeal, now_ms: int) -> Question:
    settings, today = war.settings, calendar.day_of(now_ms, war.settings)
    in_a_week = today + 1 + calendar.WEEK
    dismissed = rule.Verdict(upheld=False)
    details: dict[str, Any] = {"seat": seat}
    if isinstance(appeal, rule.Dispute):
        due_at_ms = calendar.start_of(in_a_week, settings)
        return Question(
            f"dispute-{seat}", "dispute", appeal.text, dismissed, (), details,
            due_at_ms=due_at_ms, seen_by=[seat],
        )  # fmt: skip
    sits_monthly = settings.committee_week and not settings.fast
    last_day = calendar.end_of_next_committee_week(today) if sits_monthly else in_a_week
    upheld = rule.ChangeRules(appeal.changes) if appeal.changes else rule.Verdict(upheld=True)
    return Question(
        f"grievance-{seat}", "grievance", appeal.text, dismissed, (upheld, dismissed), details,
        due_at_ms=calendar.start_of(last_day, settings), by_vote=True,
    )  # fmt: skip
