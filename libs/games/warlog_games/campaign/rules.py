"""The rules of `campaign` behind the engine's protocol."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from warlog_engine import (
    Advice,
    Commitment,
    Dice,
    DocumentFormat,
    DocumentSource,
    Fault,
    Luck,
    Minute,
    NoteReading,
    Prompt,
    Question,
    Rules,
    Ruling,
    Seat,
    Standing,
    Step,
    Table,
    Viewer,
    Working,
)
from warlog_engine.typed_input import refusal_of
from warlog_events.record import recast
from warlog_games.campaign import (
    bot,
    decisions,
    documents,
    explaining,
    fleets,
    phases,
    questions,
    secrecy,
)
from warlog_games.campaign.declarations import declare
from warlog_games.campaign.events import OrderSettled, Report
from warlog_games.campaign.guide.atlas import Atlas
from warlog_games.campaign.guide.model import Guide
from warlog_games.campaign.guide.privacy import guide_for
from warlog_games.campaign.intake import Intake
from warlog_games.campaign.names import folded, named
from warlog_games.campaign.notes.reading import Note
from warlog_games.campaign.options import Options, options_of
from warlog_games.campaign.orders import Order, SignUp, Unlawful, require
from warlog_games.campaign.rulings import Bench
from warlog_games.campaign.settings import Settings, amended
from warlog_games.campaign.standings import standings_of
from warlog_games.campaign.state import Land, Player, State
from warlog_games.campaign.views import Sight, View
from warlog_games.campaign.war import War

_Others = Mapping[Seat, Commitment[Order]]


class CampaignRules(Rules[Settings, State, Order]):
    def __init__(self, guide: Guide, settings: Settings) -> None:
        self._atlas = Atlas(guide)
        self._settings = settings

    def start(self, seats: Sequence[Seat], table: Table) -> Step[State]:
        atlas = self._atlas
        lands = {
            name: Land(area.fortification, area.holder, area.holder and atlas.side_of(area.holder))
            for name, area in atlas.guide.areas.items()
        }
        war = self._war(State(lands, {seat: Player() for seat in seats}))
        war.state.fleets = list(fleets.first_fleets(war))
        phases.open_phase(war, "enlist", phases.first_day(war, table.now_ms))
        return _step(war, table)

    def join(self, state: State, seat: Seat, table: Table) -> Step[State]:
        state.players[seat] = Player(heard=state.round)
        return _step(self._war(state), table)

    def check_orders(
        self, state: State, seat: Seat, orders: Sequence[Order], others: _Others
    ) -> Sequence[Fault]:
        faults = Intake(self._rehearsal(state)).faults(seat, orders) if orders else ()
        return sorted(faults, key=lambda fault: fault.index or 0)

    def advise(self, state: State, seat: Seat, orders: Sequence[Order]) -> Advice:
        intake = Intake(self._rehearsal(state))
        faults = list(intake.faults(seat, orders))
        return Advice(faults + intake.warnings)

    def read_note(
        self, state: State, seat: Seat, text: str, committed: Sequence[Order]
    ) -> NoteReading:
        return Note(self._rehearsal(state), seat, list(committed)).read(text)

    def resolve(self, state: State, commitments: _Others, table: Table) -> Step[State]:
        war = self._war(state)
        phases.close_phase(war, {seat: each.orders for seat, each in commitments.items()}, table)
        if state.ending is None:
            war.settings = table.next_settings or war.settings
            phases.open_next_phase(war, table)
        return _step(war, table)

    def act(self, state: State, seat: Seat, action: decisions.Action, table: Table) -> Step[State]:
        war = self._war(state)
        if isinstance(action, SignUp):
            try:
                require(not state.players[seat].banned, "You are banned from this war.", "banned")
                declare(war, seat, action)
            except Unlawful as reason:
                raise refusal_of("action_refused", [Fault(reason.rule, str(reason))]) from None
            war.tell([seat], OrderSettled(action, "done"))
            return _step(war, table)
        if isinstance(action, decisions.Grievance):
            amended(war.settings, action.changes)
        question = questions.question_for(war, seat, action, table.now_ms)
        if question.id in table.open_questions:
            fault = Fault("still_open", f"Your last {question.kind} is still open.")
            raise refusal_of("action_refused", [fault])
        return replace(_step(war, table), asks=[question], reply={"question": question.id})

    def rule(self, state: State, ruling: Ruling, table: Table) -> Step[State]:
        war = self._war(state)
        bench = Bench(war, table.now_ms)
        try:
            bench.apply(ruling)
        except Unlawful as reason:
            raise refusal_of("ruling_refused", [Fault(reason.rule, str(reason))]) from None
        return replace(
            _step(war, table),
            reply={"warnings": bench.warnings} if bench.warnings else None,
            drops=sorted(table.open_questions & bench.settled_questions),
            setting_changes=bench.setting_changes or None,
        )

    def fork(self, state: State, prompt: Prompt, table: Table) -> Step[State]:
        # The fork numbers its rulings afresh, and cannot overturn the earlier ones.
        state.reversals = {}
        state.ends_at_ms = prompt.ends_at_ms or 0
        return _step(self._war(state), table)

    def explain(self, minute: Minute) -> Iterator[Working]:
        return explaining.explain(minute, self._settings)

    def luck(self, minute: Minute) -> Iterator[Luck]:
        return explaining.luck(minute)

    def audience(self, state: State, decision: decisions.Decision) -> Collection[Seat] | None:
        war = self._war(state)
        match decision:
            case decisions.AdjustUnit() | decisions.Disband():
                unit = war.unit(folded(decision.unit))
                return [seat for seat in (unit.owner, unit.commander) if seat] if unit else []
            case decisions.Negotiated() | decisions.SetRights():
                clan = named(decision.clan, war.guide.clans)
                return war.seats_of(self._atlas.side_of(clan)) if clan else []
            case decisions.Award() | decisions.Admit():
                return [decision.seat]
        return None

    def view(self, state: State, viewer: Viewer) -> View:
        return Sight(self._war(state), viewer).view()

    def map_view(self, state: State | None, viewer: Viewer) -> Guide:
        if viewer.sees_all:
            return self._atlas.guide
        return guide_for(self._atlas.guide, self._war(state).clans_of(viewer.seat) if state else ())

    def report(self, events: Sequence[Any], viewer: Viewer) -> Sequence[Report]:
        return list(secrecy.told(events, viewer))

    def teammates(self, state: State | None, seat: Seat) -> list[Seat]:
        """Those who sit on every council that the seat does, so that no secret changes sides."""
        if state is None or not (own := (war := self._war(state)).councils_of(seat)):
            return []
        return [other for other in state.players if own <= war.councils_of(other)]

    def standings(self, state: State, viewer: Viewer) -> Sequence[Standing]:
        return standings_of(self._war(state))

    def options(self, state: State, seat: Seat, others: _Others) -> Options:
        return options_of(self._war(state), seat)

    def render(self, name: str, file_format: DocumentFormat, source: DocumentSource) -> Any:
        return documents.render(name, file_format, source)

    def bot(self, view: View, options: Options, dice: Dice) -> Sequence[Order]:
        return list(bot.Bot(self._atlas, view, options, dice).orders())

    def judge_bot(self, view: View, question: Question, dice: Dice) -> tuple[Any, str]:
        return bot.judge(view, question, dice)

    def _war(self, state: State) -> War:
        return War(self._atlas, self._settings, state)

    def _rehearsal(self, state: State) -> War:
        return self._war(recast(state, State))


def _step(war: War, table: Table) -> Step[State]:
    if war.state.ending:
        war.announce(war.state.ending)
        return Step(war.state, war.events, None)
    asks = {each.id: each for each in war.questions if each.id not in table.open_questions}
    if war.settings.fast and war.settings.waits_for_judges:
        # Otherwise the phase would be over before the judge could answer.
        due_at_ms = war.state.ends_at_ms
        asks = {
            key: replace(each, holds_turn=True, due_at_ms=due_at_ms) for key, each in asks.items()
        }
    return Step(war.state, war.events, phases.prompt_of(war), asks=list(asks.values()))
