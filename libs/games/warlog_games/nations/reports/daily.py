"""The daily report: one value, which is the JSON form and is written out as the Markdown one."""

from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct

from warlog_engine import DocumentSource, RulingView
from warlog_engine.markdown import bullets, escaped, table
from warlog_games.nations import events, wars
from warlog_games.nations.decisions import Decision
from warlog_games.nations.events import BattleFought, Booked, Event
from warlog_games.nations.forecast import Shortage, shortages
from warlog_games.nations.game import Game
from warlog_games.nations.reports.words import STOCK_LABELS, amount, entry, in_words, spaced
from warlog_games.nations.state import STOCKS, Stock, War

_FIELD_EVENTS = (
    *(events.BattleFought, events.UnitMoved, events.UnitHalted, events.UnitRemoved),
    *(events.ProvinceChanged, events.InvasionLaunched),
)
_HOME_EVENTS = (events.RecruitStarted, events.UnitFielded, events.SupplyChanged, events.ArmyFormed)


class NationLine(Struct, frozen=True):
    name: str
    provinces: int
    units: int
    stocks: dict[Stock, int]


class WarLine(Struct, frozen=True):
    war: War
    day: int
    progress: wars.Progress


class DailyReport(Struct, frozen=True):
    world: str
    day: int
    is_set_up: bool
    rulings: Sequence[RulingView]
    events: Sequence[Event]
    """All but the ledger's, in order."""
    battles: Sequence[BattleFought]
    ledger: Sequence[Booked]
    wars: Sequence[WarLine]
    nations: Sequence[NationLine]
    shortages: Sequence[Shortage]


def daily_report(world_name: str, game: Game, source: DocumentSource) -> DailyReport:
    state, evening = game.state, game.day - 1
    held = Counter(province.controller for province in state.provinces)
    units = Counter(unit.nation for unit in state.units)
    return DailyReport(
        world_name,
        source.round,
        source.turn == 0,
        source.rulings,
        [event for event in source.events if not isinstance(event, Booked | events.DayEnded)],
        [event for event in source.events if isinstance(event, BattleFought)],
        [event for event in source.events if isinstance(event, Booked)],
        [
            WarLine(w, wars.day_of(game, w) - 1, wars.progress(game, w, w.defenders[0], evening))
            for w in state.wars
        ],
        [
            NationLine(
                each.name, held[each.name], units[each.name], {s: each.stock(s) for s in STOCKS}
            )
            for each in state.nations
        ],
        [] if state.finished else shortages(game),
    )


def as_markdown(report: DailyReport, game: Game) -> str:
    told = [(event, in_words(event) or "") for event in report.events]
    in_the_field = [words for event, words in told if isinstance(event, _FIELD_EVENTS)]
    at_home = [words for event, words in told if isinstance(event, _HOME_EVENTS)]
    politics = [w for event, w in told if not isinstance(event, (*_FIELD_EVENTS, *_HOME_EVENTS))]
    rows = [
        (each.name, each.provinces, each.units, *(amount(s, each.stocks[s]) for s in STOCKS))
        for each in report.nations
    ]
    sections = {
        "Rulings": bullets(map(_ruling, report.rulings)),
        "Politics": bullets(politics),
        "In the field": bullets(in_the_field),
        "Armies": bullets(at_home),
        "Wars": bullets(_war(line, game) for line in report.wars),
        "Nations": table(("Nation", "Provinces", "Units", *STOCK_LABELS.values()), rows),
        "Running out": bullets(f"{each.nation}: {each.message}" for each in report.shortages),
        "Ledger": list(_ledger(report)),
    }
    title = "the start" if report.is_set_up else f"day {report.day}"
    blocks = [f"## {name}\n\n" + "\n".join(lines) for name, lines in sections.items() if lines]
    return "\n\n".join([f"# {escaped(report.world)}: {title}", *blocks]) + "\n"


def _ruling(ruling: RulingView) -> str:
    decision = in_words(msgspec.convert(msgspec.to_builtins(ruling.decision), Decision))
    voters = ", ".join(vote.judge for vote in ruling.votes)
    authors = {"ruled": f"Judge {ruling.judge}", "voted": f"A vote of {voters}"}
    question = f"{ruling.question_text} " if ruling.question_text else ""
    return f"{authors.get(ruling.how, 'By default')}: {question}{decision} Reason: {ruling.reason}"


def _war(line: WarLine, game: Game) -> str:
    war, reached, needed = line.war, line.progress, game.settings.victory
    return (
        f"War {war.id}, day {line.day}: {', '.join(war.attackers)} against "
        f"{', '.join(war.defenders)}. Aim: {war.aim_text or spaced(war.aim)}. "
        f"Capital held: {reached.capital_days} of {needed.capital_days} days. "
        f"Provinces held: {reached.provinces_held} of the {reached.provinces_needed} needed. "
        f"Units that {war.defenders[0]} has lost: {reached.units_lost}."
    )


def _ledger(report: DailyReport) -> Iterator[str]:
    for nation in report.nations:
        if lines := [entry(line) for line in report.ledger if line.nation == nation.name]:
            yield from bullets([nation.name])
            yield from (f"  {bullet}" for bullet in bullets(lines))
