"""The council with judges, a calendar, notes, documents, imports and a charter with private parts.

Each round has two turns: secret bids, then a hearing that lasts while a petition is open.
"""

import re

from msgspec.structs import asdict, replace

from tests.plugins.council import HIGHEST_BID, Bid, BidCall, Bonus, Scored
from warlog_engine import (
    Advice,
    Document,
    Due,
    Example,
    Fault,
    GameType,
    ImportReading,
    MapReading,
    Mod,
    NoteReading,
    Office,
    Prompt,
    Question,
    Record,
    RefusalError,
    Rules,
    Shapes,
    Standing,
    Step,
)

HOUR_MS = 3600 * 1000
DAY_MS = 24 * HOUR_MS
UTC_MINUS_7_MS = -7 * HOUR_MS


class Charter(Record):
    mottos: dict[int, str]
    """Each seat reads only its own."""


class Settings(Record):
    rounds: int = 2
    multiplier: int = 1
    bid_ms: int | None = None
    day_ms: int | None = None
    """With a length of day, bids close at the next midnight, UTC-7."""
    waits: bool = False
    hearing_ms: int = 60_000
    hears_bids: bool = False


class State(Record):
    round: int
    phase: str
    scores: dict[int, int]
    ends_at_ms: int | None = None


class Petition(Record, tag="petition"):
    points: int
    secret: bool = False
    by_vote: bool = False
    holds_turn: bool = False
    limit_ms: int | None = None
    due_at_ms: int | None = None
    count: int = 1


class Retraction(Record, tag="retraction"):
    pass


class Grant(Record, tag="grant"):
    seat: int
    points: int
    secret: bool = False


class Rescore(Record, tag="rescore"):
    scores: dict[int, int]


class Multiply(Record, tag="multiply"):
    by: int


class Dissolve(Record, tag="dissolve"):
    pass


class GrantCall(BidCall):
    hook = "grant"


class JudgedRules(Rules):
    def __init__(self, charter, settings):
        self.charter, self.settings = charter, settings

    def start(self, seats, table):
        return self._bidding(State(1, "bids", dict.fromkeys(seats, 0)), table)

    def join(self, state, seat, table):
        state.scores[seat] = 0
        return self._step(state)

    def check_orders(self, state, seat, orders, others):
        too_high = (index for index, bid in enumerate(orders) if bid.amount > HIGHEST_BID)
        return [Fault("too_high", "The bid is too high.", index) for index in too_high]

    def resolve(self, state, commitments, table):
        if state.phase == "hearing":
            if state.round >= self.settings.rounds:
                return Step(state, [], None)
            return self._bidding(State(state.round + 1, "bids", state.scores), table)
        events = [
            Scored(seat, sum(bid.amount for bid in commitment.orders) * self.settings.multiplier)
            for seat, commitment in commitments.items()
        ]
        for event in events:
            state.scores[event.seat] += event.points
        heard = Petition(1, holds_turn=True, limit_ms=self.settings.hearing_ms)
        asks = [_question(seat, heard) for seat in commitments if self.settings.hears_bids]
        return self._step(State(state.round, "hearing", state.scores), events, asks=asks)

    def act(self, state, seat, action, table):
        if isinstance(action, Retraction):
            return self._step(state, drops=[f"petition-{seat}"])
        if f"petition-{seat}" in table.open_questions:
            raise RefusalError("action_refused", "Your last petition is still open.")
        asks = [_question(seat, action, "+" * number) for number in range(action.count)]
        return self._step(state, asks=asks)

    def rule(self, state, ruling, table):
        match decision := ruling.decision:
            case Dissolve():
                return Step(state, [Scored(seat, 0) for seat in state.scores], None)
            case Multiply():
                return self._step(state, setting_changes={"multiplier": decision.by})
            case Rescore():
                state.scores.update(decision.scores)
                return self._step(state)
        if decision.seat not in state.scores:
            raise RefusalError("ruling_refused", "Nobody has that seat.")
        if ruling.how == "default" and ruling.question.details == {"asked": 13}:
            raise ZeroDivisionError("unlucky")
        undone = ruling.overturns.decision.points if ruling.overturns else 0
        call = GrantCall(decision.seat, decision.points - undone)
        table.hooks.run(call)
        state.scores[decision.seat] += call.amount
        return self._step(state, [Scored(decision.seat, call.amount)])

    def audience(self, state, decision):
        return [decision.seat] if isinstance(decision, Grant) and decision.secret else None

    def view(self, state, viewer):
        return {seat: score for seat, score in state.scores.items() if _sees(viewer, seat)}

    def map_view(self, state, viewer):
        mottos = self.charter.mottos
        return Charter({seat: motto for seat, motto in mottos.items() if _sees(viewer, seat)})

    def report(self, events, viewer):
        return [event for event in events if _sees(viewer, event.seat)]

    def standings(self, state, viewer):
        seen = self.view(state, viewer)
        figures = {seat: {"score": seen[seat]} if seat in seen else {} for seat in state.scores}
        return [Standing(seat, 1, "playing", "bidding", figures[seat]) for seat in state.scores]

    def options(self, state, seat, others):
        return HIGHEST_BID

    def bot(self, view, options, dice):
        return [Bid(dice.below("bid", 10))]

    def judge_bot(self, view, question, dice):
        return question.choices[0], "The bot is generous."

    def read_note(self, state, seat, text, committed):
        orders, faults = list(committed), []
        for number, line in enumerate(text.splitlines(), start=1):
            if bid := re.fullmatch(r"bid (\d+)", line):
                orders.append(Bid(int(bid[1])))
            else:
                faults.append(Fault("unreadable", "Write `bid` and a number.", line=number))
        return NoteReading(orders, [f"a bid of {bid.amount}" for bid in orders], faults)

    def advise(self, state, seat, orders):
        total = sum(bid.amount for bid in orders)
        warnings = [] if total else [Fault("idle", "You bid nothing.")]
        return Advice(warnings, {"score": state.scores[seat] + total})

    def read_import(self, state, data, companion, options):
        scores = {seat: int(score) for seat, score in _pairs(data, options).items()}
        changed = {seat: score for seat, score in scores.items() if state.scores[seat] != score}
        lines = [f"seat {seat}: {state.scores[seat]} to {changed[seat]}" for seat in changed]
        return ImportReading(Rescore(changed), lines)

    def render(self, name, file_format, source):
        if name == "scores":
            return "".join(f"{seat},{score}\n" for seat, score in source.view.items())
        heading = f"Round {source.round}, {source.phase}, turn {source.turn}"
        reasons = [ruling.reason for ruling in source.rulings]
        if file_format == "md":
            return "\n".join([f"# {heading}", *reasons])
        return {"of": heading, "events": source.events, "scores": source.view, "reasons": reasons}

    def _bidding(self, state, table):
        if day_ms := self.settings.day_ms:
            local_ms = table.now_ms + UTC_MINUS_7_MS
            state = replace(state, ends_at_ms=table.now_ms + day_ms - local_ms % day_ms)
        return self._step(state)

    def _step(self, state, events=(), **more):
        bidders = state.scores if state.phase == "bids" else ()
        awaited = tuple(Due(seat, self.settings.bid_ms) for seat in bidders)
        prompt = Prompt(
            state.round,
            state.phase,
            awaited,
            ends_at_ms=state.ends_at_ms,
            waits_for_end=self.settings.waits,
        )
        return Step(state, events, prompt, **more)


def _question(seat, petition, suffix=""):
    granted, denied = Grant(seat, petition.points), Grant(seat, 0)
    return Question(
        f"petition-{seat}{suffix}",
        "petition",
        f"Seat {seat} asks for points.",
        denied,
        [granted, denied],
        {"asked": petition.points},
        petition.limit_ms,
        petition.due_at_ms,
        petition.holds_turn,
        petition.by_vote,
        seen_by=[seat] if petition.secret else None,
    )


def _sees(viewer, seat):
    return viewer.sees_all or viewer.seat == seat


def _pairs(data, options):
    separator = (options or {}).get("separator", "=")
    lines = data.decode(errors="replace").splitlines()
    if lines[:1] != ["charter"]:
        raise RefusalError("invalid_map", "Not a charter.", [Fault("unknown_format", "no charter")])
    pairs = {}
    for number, line in enumerate(lines[1:], start=2):
        seat, found, text = line.partition(separator)
        if not (found and seat.isdigit()):
            fault = Fault("no_seat", "Start with a seat.", line=number)
            raise RefusalError("invalid_map", fault.message, [fault])
        pairs[int(seat)] = text
    return pairs


class JudgedCouncil(GameType):
    name = "judged-council"
    version = 1
    shapes = Shapes(
        map=Charter,
        settings=Settings,
        state=State,
        order=Bid,
        action=Petition | Retraction,
        event=Scored,
        effect=Bonus,
        view=dict[int, int],
        options=int,
        report=Scored,
        decision=Grant | Rescore | Multiply | Dissolve,
    )
    offices = (
        Office("judge", most_holders=1),
        Office("referee"),
        Office("delegate", sees_all=False, rules=False),
        Office("arbiter", rules=False, votes=False, breaks_ties=True, overturns=True),
    )
    documents = (
        Document("minutes", "The round's minutes", ("md", "json"), covers="round"),
        Document("record", "The turn's record", ("json",)),
        Document("scores", "The scores", ("csv",), covers="state"),
    )
    has_private_maps = True
    example = Example(game_settings={"hears_bids": True}, seats=2)

    def read_map(self, data, companion=None, options=None):
        mottos = _pairs(data, options) | (_pairs(companion, options) if companion else {})
        return MapReading(Charter(mottos), "charter", {"mottos": len(mottos)})

    def map_options_schema(self):
        return {"type": "object", "properties": {"separator": {"type": "string"}}}

    def recognises(self, data):
        return data.startswith(b"charter")

    def built_in_maps(self):
        return {"plain": Charter({1: "first", 2: "second"})}

    def settings_schema(self):
        return {"type": "object"}

    def read_settings(self, typed, game_map, seats, preset=None):
        return self.change_settings(Settings(), typed, game_map, seats)

    def change_settings(self, settings, changes, game_map, seats):
        if unknown := changes.keys() - asdict(settings).keys():
            raise RefusalError("invalid_settings", f"There is no setting {min(unknown)}.")
        return replace(settings, **changes)

    def describe(self, event):
        if isinstance(event, Grant):
            return f"{event.points} points for seat {event.seat}"
        return None

    def rules(self, game_map, settings):
        return JudgedRules(game_map, settings)


class Applauding(Mod):
    """Adds 1 to each grant."""

    name = "applauding"
    game_type = "judged-council"

    def on_grant(self, call):
        call.emit(Bonus(1))


JUDGED_COUNCIL = JudgedCouncil()
