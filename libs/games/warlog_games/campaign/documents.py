"""The weekly results, a player's response, the battle schedule and the battle reports."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from warlog_engine import SPECTATOR, Document, DocumentFormat, DocumentSource, RulingView, Standing
from warlog_engine.markdown import bullets, escaped, table
from warlog_games.campaign import events as told
from warlog_games.campaign import secrecy
from warlog_games.campaign.events import BattleFought, Event, Fighter, Fixture, Line, Term
from warlog_games.campaign.notes.phrases import phrase
from warlog_games.campaign.views import UnitView, View
from warlog_games.campaign.wording import counted, in_words, label

DOCUMENTS = (
    Document("results", "The week's results, as posted to all", ("md", "json"), "round"),
    Document("response", "The private response to a player's orders", ("md", "json"), "round"),
    Document("schedule", "The battles to be fought", ("md", "json"), "state"),
    Document("battles", "The week's battles, with their working", ("md", "json"), "round"),
)

_NEWS = told.AreaChanged | told.Appointed | told.Announced | told.WarEnded
_PRIVATE = (
    told.OrderSettled | told.Scouted | told.UnitChanged | told.RightsChanged | told.Blockaded
    | told.FortificationChanged
)  # fmt: skip
_Block = Sequence[str]


def render(name: str, file_format: DocumentFormat, source: DocumentSource) -> Any:
    writer = {
        "results": _results,
        "response": _response,
        "schedule": _schedule,
        "battles": _battles,
    }
    facts, blocks = writer[name](source)
    view: View = source.view
    if file_format == "json":
        return {"title": view.title, "round": source.round, **facts}
    heading = [f"# {escaped(view.title)}: round {source.round}, {name}"]
    return "\n\n".join("\n".join(block) for block in (heading, *blocks) if block) + "\n"


def _section(title: str, *blocks: _Block) -> list[_Block]:
    return [[f"## {title}"], *blocks] if any(blocks) else []


def _told(values: Sequence[Any]) -> list[str]:
    return bullets(in_words(value) or "" for value in values)


def _results(source: DocumentSource) -> tuple[dict[str, Any], list[_Block]]:
    """The same for every viewer, so that a judge can post their own copy."""
    view: View = source.view
    fought = [Event(each) for each in source.events if isinstance(each, BattleFought)]
    battles = [each for each in secrecy.told(fought, SPECTATOR) if isinstance(each, BattleFought)]
    news = [each for each in source.events if isinstance(each, _NEWS)]
    rulings = [each for each in source.rulings if not each.is_secret]
    held = dict(sorted(Counter(area.side for area in view.areas.values() if area.side).items()))
    contested = {name: area.contested_by for name, area in view.areas.items() if area.contested_by}
    facts = {
        "areas_held": held,
        "contested": contested,
        "battles": battles,
        "news": news,
        "rulings": rulings,
        "standings": source.standings,
    }
    return facts, [
        table(("Side", "Areas"), held.items()),
        *_section("News", _told(news)),
        *_section("Contested", bullets(f"{area}, by {side}" for area, side in contested.items())),
        *_section("Battles", *(block for battle in battles for block in _battle(battle))),
        *_section("Rulings", bullets(map(_ruling, rulings))),
        *_section("Standings", _standings(view, source.standings)),
    ]


def _ruling(ruling: RulingView) -> str:
    author = {"ruled": f"the {ruling.office}", "voted": "vote", "default": "default"}[ruling.how]
    fate = f" It overturns {ruling.overturns}." if ruling.overturns else ""
    fate += f" Overturned by {ruling.overturned_by}." if ruling.overturned_by else ""
    return f"Ruling {ruling.id}, by {author}: {in_words(ruling.decision)} {ruling.reason}{fate}"


def _standings(view: View, standings: Sequence[Standing]) -> list[str]:
    names = {each.seat: " and ".join(each.characters.values()) for each in view.players}
    rows = (
        (
            row.rank,
            names[row.seat] or f"Seat {row.seat}",
            row.status,
            row.figures["battles_won"],
            row.figures["battles_lost"],
        )
        for row in standings
    )
    return table(("Rank", "Player", "Clan", "Won", "Lost"), rows)


def _response(source: DocumentSource) -> tuple[dict[str, Any], list[_Block]]:
    view: View = source.view
    events = [each for each in source.events if isinstance(each, _PRIVATE)]
    orders = [each for each in events if isinstance(each, told.OrderSettled)]
    others = [each for each in events if not isinstance(each, told.OrderSettled)]
    units = [u for u in view.units if view.seat is None or view.seat in (u.owner, u.commander)]
    fleets = [
        each for each in view.fleets if each.commander and view.seat in (None, each.commander)
    ]
    rulings = [each for each in source.rulings if each.is_secret]
    facts = {
        "orders": orders,
        "events": others,
        "rulings": rulings,
        "units": units,
        "fleets": fleets,
        "sightings": view.sightings,
        "battles_ahead": view.schedule,
    }
    unit_rows = [(u.id, u.unit_type, u.area, u.depletions, _condition(u)) for u in units]
    unit_rows += [(each.id, "Fleet", each.area, each.depletions, "") for each in fleets]
    seen_rows = [(each.unit, each.unit_type, each.area, each.depletions) for each in view.sightings]
    header = ("Unit", "Type", "Area", "Depletions")
    return facts, [
        *_section("Your orders", _told(orders)),
        *_section("What happened", _told(others)),
        *_section("Rulings", bullets(map(_ruling, rulings))),
        *_section("Battles ahead", _told([told.BattleScheduled(each) for each in view.schedule])),
        *_section("Your forces", table((*header, "Condition"), unit_rows) if unit_rows else ()),
        *_section("In sight", table(header, seen_rows) if seen_rows else ()),
    ]


def _condition(unit: UnitView) -> str:
    underway = unit.figures.underway if unit.figures else None
    states = {
        "out": unit.out,
        "fortified": unit.fortified,
        "in ambush": unit.in_ambush,
        "with an engine": unit.engine,
        "elite": unit.elite == "active",
        "infested": unit.parasites,
        f"aboard {unit.aboard}": unit.aboard,
        f"embedded with {unit.escort}": unit.escort,
        f"busy with {phrase(underway).partition(': ')[2] if underway else ''}": underway,
    }
    return ", ".join(state for state, applies in states.items() if applies)


def _schedule(source: DocumentSource) -> tuple[dict[str, Any], list[_Block]]:
    fixtures: Sequence[Fixture] = source.view.schedule
    blocks: list[_Block] = [] if fixtures else [["No battle is scheduled."]]
    for fixture in fixtures:
        rows = (
            (
                line.side,
                len(line.fighters),
                line.power,
                line.most_quest_points,
                _champions(fixture, line),
            )
            for line in fixture.lines
        )
        blocks += [
            [f"## {escaped(fixture.area)}: {fixture.kind} ({escaped(fixture.battle)})"],
            table(("Side", "Units", "Power", "Quest points to win", "Signed up"), rows),
        ]
    return {"battles": fixtures}, blocks


def _champions(fixture: Fixture, line: Line) -> str:
    return ", ".join(f"seat {each.seat}" for each in fixture.champions if each.side == line.side)


def _battles(source: DocumentSource) -> tuple[dict[str, Any], list[_Block]]:
    battles = [each for each in source.events if isinstance(each, BattleFought)]
    blocks = [block for battle in battles for block in _battle(battle)]
    return {"battles": battles}, blocks or [["No battle was fought."]]


def _battle(battle: BattleFought) -> list[_Block]:
    fixture = battle.fixture
    rows = [
        (line.side, each.unit, each.unit_type, _value(each), each.toll, each.depletions)
        for line in fixture.lines
        for each in line.fighters
    ]
    notes = [note for line in fixture.lines for note in _sums(fixture, line)]
    if battle.margin_percent:
        use = "cuts its own losses" if battle.margin_use == "cut" else "raises the enemy's losses"
        notes.append(f"{battle.winner} {use} by its margin of {battle.margin_percent}%.")
    elif battle.winner and len({line.victory_points for line in fixture.lines}) == 1:
        notes.append("A tie goes to the defender.")
    notes += (
        f"{line.side} takes {counted(line.depletions, 'depletion')}"
        + (
            f" instead of {line.base_depletions}."
            if line.depletions != line.base_depletions
            else "."
        )
        for line in fixture.lines
    )
    return [
        [f"### {escaped(in_words(battle) or '').removesuffix('.')}"],
        table(("Side", "Unit", "Type", "Value", "Paid at the walls", "Depletions"), rows),
        bullets(notes),
    ]


def _value(fighter: Fighter) -> str:
    if len(fighter.working) <= 1:
        return f"{fighter.rating.upper()} {fighter.value}"
    first, *others = fighter.working
    return f"{label(first)} {first.amount}{_terms(others)} = {fighter.value}"


def _terms(terms: Sequence[Term]) -> str:
    return "".join(f" {'-' if t.amount < 0 else '+'} {abs(t.amount)} ({label(t)})" for t in terms)


def _sums(fixture: Fixture, line: Line) -> list[str]:
    values = " + ".join(str(each.value) for each in line.fighters) or "0"
    notes = [f"{line.side}: {key} mans an engine, and does not fight." for key in line.engine_crews]
    if line.toll:
        notes.append(f"{line.side}: the walls first cost {counted(line.toll, 'depletion')}.")
    if fixture.ambush_penalty and line.side != fixture.defender:
        notes.append(f"{line.side}: ambushed, so each value is {fixture.ambush_penalty} lower.")
    is_a_sum = len(line.fighters) > 1 or line.modifiers
    power = f"{values}{_terms(line.modifiers)} = {line.power}" if is_a_sum else line.power
    if champions := _champions(fixture, line):
        notes.append(f"{line.side}: the quests were fought by {champions}.")
    return [
        *notes,
        f"{line.side}: power {power}, and "
        f"{line.quest_points} of {line.most_quest_points} quest points, "
        f"make {line.victory_points}.",
    ]
