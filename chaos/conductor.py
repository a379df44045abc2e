"""Injecting the rounds of faults while the bots play, and waiting for the games after each."""

import signal
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from chaos.children import Child
from chaos.cluster import Cluster
from chaos.journal import GaveUp, Injected, Journal
from chaos.players import Progress
from chaos.schedule import LEADER, Fault, Round
from warlog.terminal import say
from warlog_streams.running import wall_ms

_Until = Callable[[], bool]

_SIGNALS = {"kill": signal.SIGKILL, "stop": signal.SIGTERM, "pause": signal.SIGSTOP}
_LOOK_EVERY_S = 0.05
_ASK_EVERY_S = 0.25


class StuckError(Exception):
    """The run's patience has run out."""


class Conductor:
    def __init__(
        self,
        cluster: Cluster,
        players: Child,
        progress: Progress,
        journal: Journal,
        patience_s: float,
    ) -> None:
        self._cluster = cluster
        self._players = players
        self._progress = progress
        self._journal = journal
        self._patience_s = patience_s
        self._began_s = time.monotonic()

    def conduct(self, rounds: Sequence[Round], turns: int) -> None:
        """Spreads the rounds over the turns. A run that gets stuck says so in its journal."""
        try:
            self._wait_for_games()
            for number, faults in enumerate(rounds):
                self._play_until(turns * number // len(rounds))
                self._inject(faults)
            self._play_until(turns)
            self._progress.is_last_game.value = True
            self._wait("the last games did not end", lambda: not self._players.is_running)
        except StuckError as error:
            self._journal.note(GaveUp(wall_ms(), "the run", str(error)))

    def _inject(self, faults: Round) -> None:
        began_s = time.monotonic()
        faults = tuple(map(self._aimed, faults))
        when = f"{began_s - self._began_s:4.0f} s, turn {sum(self._progress.turns):>5}"
        say(f"{when}: {'; '.join(map(str, faults))}")
        waiting: dict[Iterator[_Until], _Until] = {self._steps(f): _after(0) for f in faults}
        while waiting:
            for steps in [steps for steps, is_due in waiting.items() if is_due()]:
                if (is_due := next(steps, None)) is None:
                    del waiting[steps]
                else:
                    waiting[steps] = is_due
            time.sleep(_LOOK_EVERY_S)
        self._wait_for_games()
        self._wait("not all were ready again", lambda: not self._cluster.not_ready(), _ASK_EVERY_S)

    def _aimed(self, fault: Fault) -> Fault:
        if fault.targets != (LEADER,):
            return fault
        give_up = _after(self._patience_s)
        while (leader := self._cluster.leader()) is None:
            if give_up():
                raise StuckError("the log has no leader")
            time.sleep(_ASK_EVERY_S)
        return replace(fault, targets=(leader,))

    def _steps(self, fault: Fault) -> Iterator[_Until]:
        """Yields what to wait for, so that several faults can be under way in one thread."""
        yield _after(fault.after_s)
        children = [self._cluster.children[name] for name in fault.targets]
        give_up = _after(self._patience_s)
        if fault.harm in ("reset", "silent"):
            self._cluster.set_links(fault.targets, fault.cut_from, fault.harm)
        else:
            for child in children:
                child.send(_SIGNALS[fault.harm])
        if fault.harm == "stop":
            yield lambda: give_up() or not any(child.is_running for child in children)
        in_force_ms = wall_ms()
        # The first turn that follows may have been on its way already.
        went_on = self._busy_tables_advance(2)
        yield _after(fault.hold_s) if fault.hold_s else lambda: give_up() or not went_on()
        what = str(fault), list(fault.targets), fault.is_outage, fault.benchmark
        self._journal.note(Injected(in_force_ms, wall_ms(), *what))
        self._heal(fault, children)

    def _heal(self, fault: Fault, children: Sequence[Child]) -> None:
        if fault.harm in ("reset", "silent"):
            self._cluster.set_links(fault.targets, fault.cut_from, "up")
        for child in children:
            if fault.harm == "pause":
                child.send(signal.SIGCONT)
            elif fault.harm in ("kill", "stop"):
                if fault.harm == "stop" and child.is_running:
                    self._journal.note(GaveUp(wall_ms(), child.name, "it ignored SIGTERM"))
                child.send(signal.SIGKILL)
                child.reap()
                child.start()

    def _play_until(self, turns: int) -> None:
        while sum(self._progress.turns) < turns:
            before = sum(self._progress.turns)
            self._wait("no game went on", lambda: sum(self._progress.turns) > before)  # noqa: B023

    def _busy_tables_advance(self, turns: int) -> Callable[[], list[str]]:
        """Names the tables that have not had so many turns yet."""
        before, now = self._progress.of_busy_tables(), self._progress.of_busy_tables
        return lambda: [name for name, count in now().items() if count < before[name] + turns]

    def _wait_for_games(self) -> None:
        behind = self._busy_tables_advance(1)
        try:
            self._wait("games stood still", lambda: not behind())
        except StuckError as error:
            raise StuckError(f"{error}: {', '.join(behind())}") from None

    def _wait(self, failure: str, is_done: _Until, every_s: float = _LOOK_EVERY_S) -> None:
        give_up = _after(self._patience_s)
        while not is_done():
            if give_up():
                raise StuckError(f"{failure} for {self._patience_s:g} s")
            self._restart_the_dead()
            time.sleep(every_s)

    def _restart_the_dead(self) -> None:
        for child in self._cluster.children.values():
            if child.has_died:
                cause = f"it ended by itself: {child.last_words()}"
                self._journal.note(GaveUp(wall_ms(), child.name, cause))
                child.reap()
                child.start()


def _after(wait_s: float) -> _Until:
    due_s = time.monotonic() + wait_s
    return lambda: time.monotonic() >= due_s
