"""Events and decisions as plain sentences."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

import msgspec

from warlog_games.nations import decisions, events
from warlog_games.nations.state import Stock

STOCK_LABELS: Mapping[Stock, str] = {
    "eco": "ECO",
    "food": "FD",
    "fuel": "F",
    "ammo": "AMMO",
    "stability_tenths": "S",
}
_FATES = {"retreats": "retreats", "killed": "is killed", "routed": "is killed in a rout"}
_MOVES = {
    "march": "marches from {source} to {target}",
    "advance": "advances from {source} into {target}",
    "retreat": "falls back from {source} to {target}",
    "pushed": "is pushed out of {source} to {target}",
    "home": "goes home from {source} to {target}",
}
_REMOVALS = {
    "battle": "dies in battle",
    "no_retreat": "has nowhere to retreat, and dies",
    "rout": "dies in the rout",
    "no_food": "starves",
    "no_money": "is lost for want of pay",
    "disbanded": "is disbanded",
    "no_home": "has no home to go to, and is disbanded",
    "ruling": "is removed by a judge",
}
_WITHDRAWALS = {
    "unstable": "is too unstable to fight abroad",
    "beaten": "is beaten",
    "surrender": "gives up",
    "ruling": "is ordered out by a judge",
}
_ENDINGS = {
    "victory": "in conquest",
    "surrender": "in surrender",
    "repelled": "with the attack beaten off",
    "peace": "in an agreed peace",
    "ruling": "by a ruling",
}
_OFFERS = {
    "alliance": "an alliance",
    "peace": "peace on the old borders",
    "peace_with_conquests": "peace, with conquests kept",
}
_HANDOVERS = {
    "captured": "{controller} takes {province}.",
    "liberated": "{province} is won back for {controller}.",
    "reverted": "{province} goes back to {controller}.",
    "released": "{province} is released to {controller}.",
    "annexed": "{province} becomes part of {controller} ({status}).",
    "aim": "By the war's aim, {controller} holds {province} ({status}).",
    "ruling": "By a ruling, {controller} holds {province} ({status}).",
}


def in_words(told: Any) -> str | None:
    teller = _TELLERS.get(type(told))
    return teller(told) if teller else None


def amount(stock: Stock, stored: int, sign: str = "") -> str:
    return f"{Decimal(stored) / 10 if stock == 'stability_tenths' else stored:{sign}}"


def spaced(name: str) -> str:
    return name.replace("_", " ")


def entry(line: events.Booked) -> str:
    """A ledger line without its nation."""
    detail = f": {words}" if (words := _detail(line.detail)) else ""
    rest = f"; {amount(line.stock, line.beyond_limit, '+')} more was due" * bool(line.beyond_limit)
    change = (
        f"{amount(line.stock, line.change, '+' if line.change else '')} {STOCK_LABELS[line.stock]}"
    )
    return f"{change} ({spaced(line.cause)}{detail}{rest}), now {amount(line.stock, line.balance)}"


def _detail(detail: events.Detail) -> str:
    if detail.units:
        return _units(detail.units)
    if detail.province:
        return f"by {detail.margin} in {detail.province}"
    if detail.occupied:
        return f"day {detail.day} in {detail.occupied}"
    if detail.war is not None and detail.day is not None:
        return f"day {detail.day} of war {detail.war}{', once' * detail.once}"
    if detail.war is not None:
        return f"war {detail.war} is over"
    return f"{detail.mod}: {detail.reason}" if detail.mod else detail.reason


def _unit(event: Any) -> str:
    return f"{event.nation}'s {spaced(event.unit_type)} {event.unit}"


def _units(numbers: tuple[int, ...]) -> str:
    return f"unit{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}"


def _working(roll: events.Roll) -> str:
    terms = [f"{'-' if m.bp < 0 else '+'} {abs(m.bp)} {m.label}" for m in roll.modifiers]
    return f"{_unit(roll)} (die {roll.die} {' '.join(terms)} = {roll.total})"


def _battle(battle: events.BattleFought) -> str:
    opening = f"{battle.province}: {_working(battle.attacker)} attacks {_working(battle.defender)}."
    if battle.fate is None:
        return f"{opening} A tie: the attack fails."
    loser = battle.defender if battle.winner == "attacker" else battle.attacker
    cost = f", at a cost of {battle.eco} ECO" if battle.eco else ""
    result = f"{_unit(loser)} {_FATES[battle.fate]}{cost}"
    return f"{opening} The {battle.winner} wins by {battle.margin}: {result}."


def _move(move: events.UnitMoved) -> str:
    places = {"source": move.source or "the sea", "target": move.target or "the sea"}
    return f"{_unit(move)} {_MOVES[move.how].format(**places)}."


def _ending(end: events.WarEnded) -> str:
    winners = f" Won by {', '.join(end.winners)}." if end.winners else ""
    return f"War {end.war} ends on its day {end.days}, {_ENDINGS[end.ending]}.{winners}"


def _adjustment(adjust: decisions.Adjust) -> str:
    figures = zip(STOCK_LABELS.values(), msgspec.structs.astuple(adjust)[1:], strict=True)
    changes = [f"{figure:+.15g} {label}" for label, figure in figures if figure]
    return f"{adjust.nation}: {', '.join(changes) or 'no change'}."


_TELLERS: Mapping[type, Callable[[Any], str]] = {
    events.Booked: lambda e: f"{e.nation}: {entry(e)}.",
    events.BattleFought: _battle,
    events.DayEnded: lambda e: f"Day {e.day} is over.",
    events.OrderVoided: lambda e: (
        f"{e.nation}'s order to {spaced(e.order.__struct_config__.tag)} is void. {e.message}"
    ),
    events.WarDeclared: lambda e: (
        f"{e.attacker} declares war {e.war} on {e.target}. Aim: {e.aim_text or spaced(e.aim)}."
    ),
    events.WarJoined: lambda e: f"{e.nation} joins the {e.side} of war {e.war}.",
    events.Withdrew: lambda e: (
        f"{e.nation} {_WITHDRAWALS[e.cause]}, and "
        f"{'leaves' if e.leaves_war else 'pulls back in'} war {e.war}."
    ),
    events.WarEnded: _ending,
    events.Offered: lambda e: f"{e.by} offers {e.to} {_OFFERS[e.kind]}.",
    events.AllianceChanged: lambda e: (
        f"{e.nation} and {e.other} are {'now' if e.allied else 'no longer'} allies."
    ),
    events.Subjugated: lambda e: f"{e.nation} becomes a puppet of {e.overlord}.",
    events.RecruitStarted: lambda e: f"{_unit(e)} trains for {e.province} until day {e.ready_day}.",
    events.UnitFielded: lambda e: f"{_unit(e)} takes the field in {e.province}.",
    events.UnitMoved: _move,
    events.UnitHalted: lambda e: f"{_unit(e)} halts. {e.message}",
    events.UnitRemoved: lambda e: f"{_unit(e)} {_REMOVALS[e.cause]}.",
    events.SupplyChanged: lambda e: (
        f"{_unit(e)} {'goes without' if e.short else 'again has'} "
        f"{'pay' if e.supply == 'eco' else e.supply}."
    ),
    events.ArmyFormed: lambda e: f"{e.nation} puts {_units(e.units)} in {e.army or 'no army'}.",
    events.InvasionLaunched: lambda e: (
        f"{e.nation} sends {_units(e.units)} by {e.by} to {e.beach}, for day {e.arrives_day}."
    ),
    events.ProvinceChanged: lambda e: _HANDOVERS[e.cause].format(**msgspec.structs.asdict(e)),
    events.OppressionChanged: lambda e: (
        f"{e.occupier} {'begins' if e.oppressed else 'ceases'} to oppress {e.nation}."
    ),
    events.PressCurbed: lambda e: f"Press freedom in {e.nation} falls to {e.press_freedom}.",
    events.AnnexationRolled: lambda e: (
        f"{e.occupier} rolls {e.die} to annex its part of {e.nation}, and needs {e.needed}."
    ),
    events.AnnexationDecided: lambda e: (
        f"{e.occupier} {'annexes' if e.annexed else 'fails to annex'} its part of {e.nation}."
    ),
    events.Announced: lambda e: f"{e.mod}: {e.text}",
    decisions.Approve: lambda _: "Approved.",
    decisions.Reject: lambda _: "Rejected.",
    decisions.SettleAim: lambda d: f"The aim comes to: {spaced(d.outcome)}.",
    decisions.Adjust: _adjustment,
    decisions.SetDistance: lambda d: f"{d.nation} is {'far from' if d.far else 'near'} {d.other}.",
    decisions.SetControl: lambda d: f"{d.controller} controls {d.province}.",
    decisions.PlaceUnit: lambda d: f"{d.nation} gets {spaced(d.unit_type)} in {d.province}.",
    decisions.RemoveUnit: lambda d: f"Unit {d.unit} is removed.",
    decisions.EndWar: lambda d: f"War {d.war} ends: {spaced(d.outcome)}.",
    decisions.EndWorld: lambda _: "The game is over.",
    decisions.Revise: lambda d: (
        f"The stats sheet is imported: {'; '.join(d.changes) or 'no change'}."
    ),
}
