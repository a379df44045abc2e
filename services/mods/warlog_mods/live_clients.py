"""In a worker: viewers' copies of mods, kept warm, and built again from their events if not."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from cachetools import LRUCache

from warlog_engine.catalog import scripting_of
from warlog_engine.dice import Dice
from warlog_engine.screens import Screen
from warlog_engine.scripting import Scene, ScriptClient, Stimulus
from warlog_engine.told import TurnReport
from warlog_events.record import digest, encode
from warlog_events.refusal import RefusalError
from warlog_mods import shelf
from warlog_mods.pool import KEYS_PER_WORKER
from warlog_mods.watch import WorkerWatch
from warlog_streams.mod_requests import ScreenWanted
from warlog_streams.mod_sessions import Event, Setup


class ViewWanted(NamedTuple):
    place: int


class ReportWanted(NamedTuple):
    place: int
    turn: int


class _LiveClient:
    def __init__(self, watch: WorkerWatch, setup: Setup) -> None:
        self.taken = 0
        self.history = _history(setup, ())
        self._watch = watch
        self._mod = setup.mod
        self._client = _new_client(watch, setup)
        self._place = 0
        self._scene: Scene | None = None

    def take(self, event: Event) -> Screen:
        if event.place != self._place:
            self._place, self._scene = event.place, self._scene_at(event.place)
        self._watch.reset_mods()
        with self._watch.timing(self._mod, ""):
            return self._client.take(Stimulus(event.gesture, event.at_ms, self._scene, event.draft))

    def _scene_at(self, place: int) -> Scene:
        """The parent lays the fog, so this process is never told what lies under it."""
        watch = self._watch

        @cache
        def report(turn: int) -> TurnReport | None:
            found: TurnReport | None = watch.ask(ReportWanted(place, turn))
            return found

        summary, view = watch.ask(ViewWanted(place))
        return Scene(summary, view, report)


_live: LRUCache[str, _LiveClient] = LRUCache(KEYS_PER_WORKER)


def screen(watch: WorkerWatch, wanted: ScreenWanted) -> Screen:
    setup, events = wanted.setup, wanted.events
    # Taken out, so that a client which raises in mid-event is not used again.
    live = _live.pop(setup.id, None)
    # It may have taken an event that lost a race, and so was never stored.
    if live is None or live.history != _history(setup, events[:-1][: live.taken]):
        live = _LiveClient(watch, setup)
    try:
        for event in events[live.taken : -1]:
            live.take(event)
    except RefusalError:
        detail = "The mod no longer does what it did earlier in this session. Open a new one."
        raise RefusalError("mod_session_ended", detail) from None
    shown = live.take(events[-1])
    live.taken, live.history = len(events), _history(setup, events)
    _live[setup.id] = live
    return shown


def _history(setup: Setup, events: Sequence[Event]) -> str:
    return digest(encode((setup, events)))


def _new_client(watch: WorkerWatch, setup: Setup) -> ScriptClient:
    scripting = scripting_of(shelf.CATALOG.game_type(setup.game_type, setup.rules_version))
    package, dice = shelf.package(watch, setup.package), Dice(bytes.fromhex(setup.dice_key))
    if setup.map is None:
        return scripting.form(package, setup.mod, setup.settings, dice, watch)
    book = shelf.rulebook(watch, setup.game_type, setup.rules_version, setup.map)
    return scripting.client(package, setup.mod, book.map, dice, watch)
