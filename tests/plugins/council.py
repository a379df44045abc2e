"""A third party's game type, with two phases a round and a judge.

Seat 1 judges. The others bid in secret and add a die; the judge then has a second to award more.
"""

from dataclasses import replace

from warlog_engine import (
    Due,
    EffectError,
    Fault,
    GameType,
    HookCall,
    MapReading,
    Prompt,
    Record,
    RefusalError,
    Rules,
    Shapes,
    Standing,
    Step,
)

JUDGE = 1
HIGHEST_BID = 20
BID_THAT_BREAKS_THE_RULES = 13


class Hall(Record):
    name: str


class Settings(Record):
    rounds: int = 3
    bid_ms: int | None = None
    ruling_ms: int = 1000


class State(Record):
    round: int
    phase: str
    scores: dict[int, int]


class Bid(Record, tag="bid"):
    amount: int


class Award(Record, tag="award"):
    seat: int
    points: int


class Whisper(Record, tag="whisper"):
    text: str


class Scored(Record):
    seat: int
    points: int


class Bonus(Record):
    points: int


class BidCall(HookCall):
    hook = "bid"

    def __init__(self, seat, amount):
        super().__init__()
        self.seat, self.amount = seat, amount

    def apply(self, effect):
        if effect.points > HIGHEST_BID:
            raise EffectError("too large a bonus")
        self.amount += effect.points


class WhisperCall(BidCall):
    hook = "whisper"

    def __init__(self, seat, text):
        super().__init__(seat, 0)
        self.text = text


class CouncilRules(Rules):
    def __init__(self, settings):
        self.settings = settings

    def start(self, seats, table):
        if len(seats) < 2:
            raise RefusalError("too_few_seats", "A council needs a judge and a bidder.")
        return self._step(State(1, "bids", {seat: 0 for seat in seats if seat != JUDGE}))

    def check_orders(self, state, seat, orders, others):
        too_high = (index for index, bid in enumerate(orders) if bid.amount > HIGHEST_BID)
        return [Fault("too_high", "The bid is too high.", index) for index in too_high]

    def resolve(self, state, commitments, table):
        if state.phase == "ruling":
            step = self._step(State(state.round + 1, "bids", state.scores))
            return replace(step, prompt=None) if state.round == self.settings.rounds else step
        events = []
        for seat, commitment in commitments.items():
            call = BidCall(seat, sum(bid.amount for bid in commitment.orders))
            if call.amount == BID_THAT_BREAKS_THE_RULES:
                raise ZeroDivisionError("unlucky")
            table.hooks.run(call)
            events.append(Scored(seat, call.amount + table.dice.below(f"die {seat}", 1000)))
            state.scores[seat] += events[-1].points
        return self._step(State(state.round, "ruling", state.scores), events)

    def act(self, state, seat, action, table):
        if isinstance(action, Whisper):
            call = WhisperCall(seat, action.text)
            table.hooks.run(call)
            if action.text == "refuse":
                raise RefusalError("action_refused", "Nobody listens.")
            if action.text == "break":
                raise ZeroDivisionError("unlucky")
            return replace(self._step(state), reply=call.amount)
        if seat != JUDGE:
            raise RefusalError("action_refused", "Only the judge awards points.")
        state.scores[action.seat] += action.points
        return self._step(state, [Scored(action.seat, action.points)])

    def view(self, state, viewer):
        return {seat: score for seat, score in state.scores.items() if _sees(viewer, seat)}

    def report(self, events, viewer):
        return [event for event in events if _sees(viewer, event.seat)]

    def standings(self, state, viewer):
        seen = self.view(state, viewer)
        return [
            Standing(seat, 1, "playing", "bidding", {"score": seen[seat]} if seat in seen else {})
            for seat in state.scores
        ]

    def options(self, state, seat, others):
        return HIGHEST_BID

    def bot(self, view, options, dice):
        return [Bid(dice.below("bid", 10))]

    def _step(self, state, events=()):
        if state.phase == "ruling":
            return Step(state, events, Prompt(state.round, "ruling", (), self.settings.ruling_ms))
        awaited = tuple(Due(seat, self.settings.bid_ms) for seat in state.scores)
        return Step(state, events, Prompt(state.round, "bids", awaited))


def _sees(viewer, seat):
    return viewer.sees_all or viewer.seat in (JUDGE, seat)


class Council(GameType):
    name = "council"
    version = 1
    shapes = Shapes(
        Hall, Settings, State, Bid, Award | Whisper, Scored, Bonus, dict[int, int], int, Scored
    )

    def read_map(self, data, companion=None, options=None):
        if not data.startswith(b"hall "):
            raise RefusalError(
                "invalid_map", "Not a hall.", [Fault("unknown_format", "not a hall")]
            )
        return MapReading(Hall(data.decode()), "hall", {"halls": 1})

    def built_in_maps(self):
        return {"hall": Hall("hall")}

    def settings_schema(self):
        return {"type": "object"}

    def read_settings(self, typed, game_map, seats, preset=None):
        return Settings(**typed)

    def rules(self, game_map, settings):
        return CouncilRules(settings)


COUNCIL = Council()
