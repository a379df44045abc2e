"""Why an order or a battle had its result, and what the dice did for each seat."""

from collections.abc import Iterable, Iterator

from warlog_engine import Luck, Minute, Working
from warlog_games.campaign.events import BattleFought, Line, OrderSettled, Term
from warlog_games.campaign.minutes import Met, Paid, Stakes
from warlog_games.campaign.settings import Settings
from warlog_games.campaign.wording import label

_RESULTS = {
    "done": "It was carried out.",
    "failed": "It failed.",
    "carried_over": "It goes on next round.",
    "dropped": "It was dropped.",
}


def explain(minute: Minute, settings: Settings) -> Iterator[Working]:
    if not minute.was_reached:
        yield Working("not_reached", "It never ran, as the seat was banned by then.")
    for note in minute.notes:
        if isinstance(note, Paid):
            yield Working(
                "cost", f"It costs {note.cost} of the unit's {note.points} points a round."
            )
        if isinstance(note, Met):
            tie = " On a tie the die decides: 1 stops the first." if note.lead == 0 else ""
            columns = f"Columns from {note.start} and from {note.goal} would swap areas"
            lead = f"the first leads in SCOUT by {note.lead}, and the lower one is stopped"
            yield Working("swap", f"{columns}: {lead}.{tie}")
    for event in minute.events:
        if isinstance(event, OrderSettled):
            yield Working(event.result, f"{_RESULTS[event.result]} {event.reason}".strip())
        if isinstance(event, BattleFought):
            yield from _battle(event, settings)


def luck(minute: Minute) -> Iterator[Luck]:
    """A side's luck counts for each seat that owns one of its brigades in the battle."""
    battles = (event for event in minute.events if isinstance(event, BattleFought))
    stakes = (note for note in minute.notes if isinstance(note, Stakes))
    for battle, owners in zip(battles, stakes, strict=True) if minute.rolls else ():
        lines = battle.fixture.lines
        for line, enemy in zip(lines, lines[::-1], strict=True):
            chance = _chance_to_win(line, enemy, line.side == battle.fixture.defender)
            for seat in owners.by_side[line.side]:
                yield Luck.of_die(
                    seat, "quest points", line.quest_points, 0, line.most_quest_points
                )
                yield Luck.of_chance(seat, "battles won", battle.winner == line.side, chance)


def _chance_to_win(line: Line, enemy: Line, wins_ties: bool) -> float:
    faces, lead = enemy.most_quest_points + 1, line.power - enemy.power + wins_ties
    beaten = (min(max(lead + own, 0), faces) for own in range(line.most_quest_points + 1))
    return sum(beaten) / (faces * (line.most_quest_points + 1))


def _battle(battle: BattleFought, settings: Settings) -> Iterator[Working]:
    source = "the judge's" if settings.quest_points == "judge" else "rolled"
    for line in battle.fixture.lines:
        for each in line.fighters:
            yield Working(
                "rating", f"{each.unit}, {each.rating}: {_sum(each.working)} = {each.value}."
            )
        brigades = f"{sum(each.value for each in line.fighters)} (ratings)"
        power = f"{brigades}{_added(line.modifiers)} = {line.power} power"
        quests = f"{line.quest_points} of {line.most_quest_points} quest points ({source})"
        points = f"{line.victory_points} victory points"
        yield Working("victory_points", f"{line.side}: {power}, and {quests}, make {points}.")
    if battle.winner is None:
        yield Working("draw", "The points are equal and neither side defends, so nobody wins.")
    else:
        use = "cuts its own depletions" if battle.margin_use == "cut" else "adds to the loser's"
        margin = f"Its margin of {battle.margin_percent}% {use}, by its general's standing order."
        yield Working("margin", f"{battle.winner} wins; a defender wins a tie. {margin}")
    for line in battle.fixture.lines:
        base = f"{line.base_depletions} for the brigades that it faced"
        yield Working(
            "depletions", f"{line.side} takes {base}, {line.depletions} after the margin."
        )


def _sum(terms: Iterable[Term]) -> str:
    return _added(terms).lstrip(" +")


def _added(terms: Iterable[Term]) -> str:
    return "".join(f" {term.amount:+} ({label(term)})" for term in terms)
