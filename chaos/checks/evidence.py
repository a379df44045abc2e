"""What a run has left behind, sorted by game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from chaos.journal import (
    Began,
    Entry,
    FeedEnded,
    GaveUp,
    Injected,
    Pushed,
    Told,
    Trusted,
    read_journal,
)
from chaos.log_copy import EXPORTS_FOLDER, Stored, read_stream
from warlog_engine.game import Game, evolve
from warlog_events.chain import Sealed
from warlog_events.inputs import Input
from warlog_events.outcomes import Outcome
from warlog_events.record import decode


@dataclass(frozen=True)
class Record:
    """An outcome of the raw stream."""

    stored: Stored
    sealed: Sealed
    outcome: Outcome


@dataclass
class GameEvidence:
    id: str
    exports: Path
    keys: Sequence[str]
    outages: Sequence[Injected]
    began: Began | None = None
    stream: list[Stored] = field(default_factory=list)
    told: list[Told] = field(default_factory=list)
    feeds: dict[int, list[Pushed | FeedEnded]] = field(default_factory=dict)

    @cached_property
    def inputs(self) -> dict[int, Input]:
        """By place."""
        return {s.place: decode(s.data, Input) for s in self.stream if s.answers is None}

    @cached_property
    def records(self) -> list[Record]:
        sealed = [(s, decode(s.data, Sealed)) for s in self.stream if s.answers is not None]
        return [Record(stored, each, each.open()) for stored, each in sealed]

    @cached_property
    def history(self) -> list[tuple[Record, Game]]:
        """Each record with the game after it, for as long as the records follow each other."""
        game, history = None, []
        for number, record in enumerate(self.records, start=1):
            if record.outcome.number != number:
                break
            if game := evolve(self.id, game, record.outcome, record.stored.place):
                history.append((record, game))
        return history


@dataclass(frozen=True)
class Evidence:
    journal: Sequence[Entry]
    stream: Sequence[Stored]
    exports: Path

    @classmethod
    def read(cls, folder: Path) -> "Evidence":
        return cls(read_journal(folder), read_stream(folder), folder / EXPORTS_FOLDER)

    @property
    def faults(self) -> list[Injected]:
        return [entry for entry in self.journal if isinstance(entry, Injected)]

    @property
    def failures(self) -> list[GaveUp]:
        return [entry for entry in self.journal if isinstance(entry, GaveUp)]

    def games(self) -> list[GameEvidence]:
        """Those of the journal and those of the stream alike."""
        keys = [key for entry in self.journal if isinstance(entry, Trusted) for key in entry.keys]
        # Without the mods service, a turn that is open can still be played.
        outages = [f for f in self.faults if f.is_outage and not f.targets[0].startswith("mods")]
        games: dict[str, GameEvidence] = {}

        def of(game: str) -> GameEvidence:
            if game not in games:
                games[game] = GameEvidence(game, self.exports, keys, outages)
            return games[game]

        for stored in self.stream:
            of(stored.game).stream.append(stored)
        for entry in self.journal:
            match entry:
                case Began():
                    of(entry.game).began = entry
                case Told():
                    of(entry.game).told.append(entry)
                case Pushed() | FeedEnded():
                    of(entry.game).feeds.setdefault(entry.feed, []).append(entry)
        return list(games.values())
