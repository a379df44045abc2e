"""Events and decisions in words."""

from typing import Any, assert_never

from msgspec.structs import asdict

from warlog_events.record import encode
from warlog_games.campaign import decisions as rule
from warlog_games.campaign import events as told
from warlog_games.campaign.decisions import Decision
from warlog_games.campaign.events import Report, Sighting, Term, TermCause, UnitCause
from warlog_games.campaign.notes.phrases import phrase

_UNIT_CHANGES = {
    "mustered": "{unit} stands ready in {area}",
    "depleted": "{unit} takes {depletions}",
    "healed": "{unit} heals {depletions}",
    "out": "{unit} is out, and regroups in {area}",
    "recovered": "{unit} is fit to fight again",
    "lost": "{unit} is lost",
    "disbanded": "{unit} is disbanded",
    "lent": "{unit} is embedded",
    "returned": "{unit} returns to its owner",
    "fell_back": "{unit} falls back to {area}",
    "turned_back": "{unit} is turned back to {area}",
    "placed": "{unit} is placed in {area}",
    "elite_earned": "{unit} has earned elite status, and must retrain to use it",
    "elite": "{unit} is elite",
    "infested": "{unit} carries a parasite, which takes {amount} points to root out",
    "expelled": "{unit} is rooted out, and flees to {area}",
    "experienced": "{unit} gains {amount} experience",
    "changed_hands": "{unit} changes hands with its port",
}
_CAUSES: dict[UnitCause | None, str] = {
    None: "{name}",
    "battle": "battle",
    "walls": "the walls",
    "hunger": "hunger",
    "parasite": "a parasite",
    "enemy_action": "enemy action",
    "sunk": "sunk",
    "no_home": "it has nowhere to return to",
    "fortification": "into the fortification",
    "duchy_lost": "the duchy is lost",
    "owner_silent": "its owner has been silent",
    "escorted": "with {name}",
    "taken_back": "taken back",
    "left_behind": "left behind",
    "parted": "parted from its escort",
    "not_reaffirmed": "not reaffirmed",
    "ruling": "by a ruling",
    "mod": "{name}",
}
_TERMS: dict[TermCause, str] = {
    "ally": "an ally's help",
    "enemy_action": "enemy action",
    "floor": "never below 0",
}
_RIGHTS = {
    "negotiating": "{clan} negotiates with {area}.",
    "granted": "{area} grants {clan} trespass rights.",
    "refused": "{area} refuses {clan} passage.",
    "revoked": "{area} revokes the trespass rights of {clan}.",
}
_ROLES = {
    "member": "{name} (seat {seat}) joins {of}.",
    "leader": "{name} leads {of}.",
    "duke": "{name} is duke of {of}.",
    "deposed": "{name} is no longer duke of {of}.",
    "banned": "{name} is banned from the war.",
    "pardoned": "{name} is let back into the war.",
}
_ENDS = {
    "goal": "A goal is met",
    "last_round": "The last round is over",
    "judge": "The judge ends it",
}
_DECISIONS: dict[type, str] = {
    rule.Negotiated: "Between {area} and {clan}: {terms}.",
    rule.AppointLeader: "Seat {seat} leads {clan}.",
    rule.Award: "Seat {seat} is awarded {special_unit}.",
    rule.Disband: "{unit} is disbanded.",
    rule.SetFortification: "The fortification of {area} is rated {rating}.",
    rule.CallBreak: "A break of {weeks} weeks.",
}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def label(term: Term) -> str:
    if term.cause == "rating":
        return term.name.upper()
    return term.name or _TERMS.get(term.cause, term.cause)


def in_words(value: Any) -> str | None:
    if isinstance(value, Report):
        return _report(value)
    return _decision(value) if isinstance(value, Decision) else None


def _report(report: Report) -> str:  # noqa: C901
    fields = asdict(report)
    match report:
        case told.PhaseOpened():
            return f"Round {report.round}: {report.phase}."
        case told.OrderSettled():
            result = report.result.replace("_", " ")
            return f"{phrase(report.order)} ({result}). {report.reason}".strip()
        case told.Scouted():
            found = "; ".join(map(_sighting, report.found)) or "nobody"
            return f"In {report.area}, {report.unit} finds {found}."
        case told.UnitChanged():
            what = _UNIT_CHANGES[report.change].format(
                **fields, depletions=counted(report.amount, "depletion")
            )
            why = _CAUSES[report.cause].format(**fields)
            return f"{what} ({why})." if why else f"{what}."
        case told.RightsChanged():
            return _RIGHTS[report.change].format(**fields)
        case told.AreaChanged() if report.holder:
            return f"{report.holder} holds {report.area}."
        case told.AreaChanged():
            stance = f"joins the war for {report.side}" if report.side else "is at peace"
            return f"{report.area} {stance}."
        case told.FortificationChanged():
            return f"The fortification of {report.area} is rated {report.rating}."
        case told.Blockaded() if report.brigades < report.needed:
            return f"A blockade of {report.area} needs {report.needed} brigades."
        case told.Blockaded():
            return f"{report.area} is blockaded, with stocks for {counted(report.stocks, 'round')}."
        case told.BattleScheduled():
            powers = " against ".join(f"{each.side} {each.power}" for each in report.fixture.lines)
            return f"To be fought at {report.fixture.area} ({report.fixture.kind}): {powers}."
        case told.BattleFought():
            scores = sorted((line.victory_points for line in report.fixture.lines), reverse=True)
            result = f"{report.winner} wins" if report.winner else "a draw"
            battle = f"{report.fixture.area} ({report.fixture.kind})"
            return f"{battle}: {result}, {scores[0]} to {scores[1]}."
        case told.Appointed():
            return _ROLES[report.role].format(**fields)
        case told.Announced():
            return report.text
        case told.WarEnded():
            return f"{_ENDS[report.cause]}: {report.winner or 'nobody'} wins the war."
        case _:
            assert_never(report)


def _sighting(seen: Sighting) -> str:
    states = {
        counted(seen.depletions, "depletion"): seen.depletions,
        "fortified": seen.fortified,
        "in ambush": seen.in_ambush,
        f"bound for {seen.bound_for}": seen.bound_for,
    }
    notes = [seen.clan or "militia", *(state for state, applies in states.items() if applies)]
    return f"{seen.unit}, {seen.unit_type} ({', '.join(notes)})"


def _decision(decision: Decision) -> str:  # noqa: C901
    match decision:
        case rule.QuestPoints():
            won = ", ".join(f"{side} {points}" for side, points in sorted(decision.points.items()))
            return f"Quest points in {decision.battle}: {won or 'none'}."
        case rule.Admit():
            may = "may" if decision.admitted else "may not"
            return f"Seat {decision.seat} {may} play in {decision.clan}."
        case rule.Ban():
            return f"Seat {decision.seat} is {'banned' if decision.banned else 'pardoned'}."
        case rule.AppointDuke():
            duke = f"seat {decision.seat}" if decision.seat else "nobody"
            return f"The duke of {decision.area} is {duke}."
        case rule.AdjustUnit():
            changes = {
                key: value for key, value in asdict(decision).items() if value not in (None, {})
            }
            return f"{changes.pop('unit')} is adjusted: {encode(changes).decode()}."
        case rule.SetHolder():
            return f"{decision.area} is held by {decision.holder or 'nobody'}."
        case rule.SetRights():
            return _RIGHTS["granted" if decision.granted else "revoked"].format(**asdict(decision))
        case rule.ChangeRules():
            return f"The rules change: {encode(decision.changes).decode()}."
        case rule.Verdict():
            return "Upheld." if decision.upheld else "Dismissed."
        case rule.EndWar():
            return f"The war ends, and {decision.winner or 'nobody'} wins."
    return _DECISIONS[type(decision)].format(**asdict(decision))
