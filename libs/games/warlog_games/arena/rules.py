"""The arena as the engine drives it."""

from collections.abc import Iterable, Mapping, Sequence

from warlog_engine import (
    Commitment,
    Dice,
    Due,
    Fault,
    Luck,
    Minute,
    Prompt,
    RefusalError,
    Rules,
    Seat,
    Standing,
    Step,
    Table,
    Viewer,
    Working,
)
from warlog_games.arena import explaining
from warlog_games.arena.bot import Bot
from warlog_games.arena.controls import Action, Control, Options, Surrender
from warlog_games.arena.deaths import take_out
from warlog_games.arena.ending import limit_reached, standings
from warlog_games.arena.events import Event, PlayerPart, Report
from warlog_games.arena.flags.checks import flag_faults
from warlog_games.arena.frames import Frame
from warlog_games.arena.match import Match
from warlog_games.arena.obeying import obey
from warlog_games.arena.position import Position
from warlog_games.arena.reporting import reports_for
from warlog_games.arena.set_up import new_salt, start_match
from warlog_games.arena.settings import Settings
from warlog_games.arena.state import State
from warlog_games.arena.teams import COLOURS
from warlog_games.arena.tick import finish, play
from warlog_games.arena.venue import Venue
from warlog_games.arena.viewing import Scene, sees_all
from warlog_games.arena.worlds.model import World

Commitments = Mapping[Seat, Commitment[Control]]

_CONTROLS_PER_TICK = 4
_MOST_SILENT_TURNS = 20
_NO_PLAN = (Control(speed=0, turn=0),)


class ArenaRules(Rules[Settings, State, Control]):
    def __init__(self, world: World, settings: Settings) -> None:
        self.settings = settings
        self.venue = Venue(world, settings, flag_faults)
        self._most_controls = settings.turn_ticks * _CONTROLS_PER_TICK

    def start(self, seats: Sequence[Seat], table: Table) -> Step[State]:
        return self._step(start_match(self.venue, seats, table))

    def advance(
        self, state: State, controls: Mapping[Seat, Sequence[Control]], ticks: int, table: Table
    ) -> list[Event]:
        """Play some ticks, changing `state`. A seat that sends nothing keeps its speed and turn.

        With the same dice, the result does not depend on how the ticks are split among calls, nor
        on whether the state was stored in between. The match is over once `state.ending` is set.
        """
        match = Match(self.venue, state, table)
        self._play(match, controls, ticks)
        return match.events

    def resolve(self, state: State, commitments: Commitments, table: Table) -> Step[State]:
        match = Match(self.venue, state, table)
        sent = {seat: commitment.orders for seat, commitment in commitments.items()}
        plans = {tank.seat: sent.get(tank.seat) or _NO_PLAN for tank in state.tanks}
        self._play(match, plans, self.settings.turn_ticks)
        state.silent_turns = 0 if commitments else state.silent_turns + 1
        if state.ending is None and state.silent_turns >= _MOST_SILENT_TURNS:
            finish(match, "abandoned")
        return self._step(match, is_over=state.ending is not None)

    def act(self, state: State, seat: Seat, action: Action, table: Table) -> Step[State]:
        match = Match(self.venue, state, table)
        tank = match.tanks[seat]
        if tank.left:
            raise RefusalError("action_refused", "You have left the match.")
        if isinstance(action, Surrender):
            take_out(match, tank)
            tank.left = True
            match.announce(PlayerPart(state.tick, seat))
            obey(match)
        elif tank.votes_to_end:
            raise RefusalError("action_refused", "You have already voted to end the match.")
        else:
            tank.votes_to_end = True
        return self._step(match)

    def fork(self, state: State, prompt: Prompt, table: Table) -> Step[State]:
        state.salt, state.silent_turns = new_salt(table.dice), 0
        return self._step(Match(self.venue, state, table))

    def explain(self, minute: Minute) -> Iterable[Working]:
        return explaining.explain(minute)

    def luck(self, minute: Minute) -> Iterable[Luck]:
        return explaining.luck(minute)

    def check_orders(
        self, state: State, seat: Seat, orders: Sequence[Control], others: Commitments
    ) -> list[Fault]:
        if len(orders) > self._most_controls:
            return [
                Fault("too_many_controls", f"A plan has {self._most_controls} controls at most.")
            ]
        late = f"A turn's ticks run from 0 to {self.settings.turn_ticks - 1}."
        return [
            Fault("tick_outside_turn", late, index, "tick")
            for index, control in enumerate(orders)
            if control.tick >= self.settings.turn_ticks
        ]

    def options(self, state: State, seat: Seat, others: Commitments) -> Options:
        return Options(state.tick, self.settings.turn_ticks, self._most_controls)

    def view(self, state: State, viewer: Viewer) -> Frame:
        return self.frames(state, [viewer])[0]

    def frames(self, state: State, viewers: Iterable[Viewer]) -> list[Frame]:
        """Cheaper than a `view` for each."""
        scene = Scene(Position(self.venue, state))
        return [scene.frame(viewer) for viewer in viewers]

    def report(self, events: Sequence[Event], viewer: Viewer) -> list[Report]:
        if sees_all(self.settings.spectators_see_all, viewer):
            return [event.report for event in events]
        return reports_for(events, viewer.seat)

    def teams(self) -> dict[Seat, str]:
        if self.settings.mode not in ("team", "ctf"):
            return {}
        seated = enumerate(self.settings.teams, start=1)
        return {seat: team for seat, team in seated if team in COLOURS}

    def teammates(self, state: State | None, seat: Seat) -> list[Seat]:
        teams = {tank.seat: tank.team for tank in state.tanks} if state else {}
        if state is None or seat not in teams:
            return []
        position = Position(self.venue, state)
        return [each for each, team in teams.items() if position.are_teammates(team, teams[seat])]

    def standings(self, state: State, viewer: Viewer) -> list[Standing]:
        return standings(state, self.settings)

    def bot(self, view: Frame, options: Options, dice: Dice) -> list[Control]:
        """A plan of `options.ticks` ticks, which may be as few as one."""
        return Bot(self.venue, view, dice).plan(options.ticks) if view.me else []

    def _play(self, match: Match, controls: Mapping[Seat, Sequence[Control]], ticks: int) -> None:
        state = match.state
        if state.ending:
            # A mod ended it in a step that could not end the game.
            finish(match, "mod")
        play(match, controls, ticks)
        if state.ending is None and all(tank.left or tank.votes_to_end for tank in state.tanks):
            finish(match, "vote")

    def _step(self, match: Match, is_over: bool = False) -> Step[State]:
        state = match.state
        playing = [tank.seat for tank in state.tanks if not tank.left]
        is_decided = state.ending or limit_reached(state, self.settings) == "last_side"
        awaited = tuple(Due(seat, self.settings.turn_ms) for seat in playing if not is_decided)
        prompt = Prompt(state.tick // self.settings.turn_ticks + 1, "plan", awaited)
        return Step(state, match.events, None if is_over else prompt)
