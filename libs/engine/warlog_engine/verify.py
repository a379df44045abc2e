"""Checking an export offline, by folding its inputs again."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from msgspec import DecodeError

from warlog_engine.batches import transcript_in
from warlog_engine.catalog import AnyGameType, Catalog, UnavailableError
from warlog_engine.comparing import difference
from warlog_engine.disclosed import DisclosedKeys
from warlog_engine.driving import with_mods
from warlog_engine.fold import fold, link_key, read_input, terms_in_force
from warlog_engine.game import Game, evolve
from warlog_engine.interventions import interventions
from warlog_engine.mod_runner import transcribe
from warlog_engine.receipts import check_receipts
from warlog_engine.requests import command_digest
from warlog_engine.rulebook import Rulebook
from warlog_engine.scripting import Package
from warlog_engine.seals import CHAIN_BREAKS, Links, check_trailer, checked_outcomes
from warlog_engine.tasks import WAITING_STEP
from warlog_events.chain import Receipt
from warlog_events.export import Export, LogError, Pair, read_export
from warlog_events.inputs import Batch, Deadline, Input, ModFailure, Terms, Transcript
from warlog_events.outcomes import Accepted, Answered, Failed, Lapsed, Outcome, StepFailed
from warlog_events.record import NewerVersionError, decode, digest, encode, recast

Rerun = Callable[[Game, Mapping[str, bytes], Sequence[ModFailure]], Transcript]
"""Transcribes a game's open step, given its map and packages by hash and the mods to leave out."""


@dataclass(frozen=True)
class Verified:
    game: Game
    book: Rulebook
    outcomes: list[Outcome]
    links: list[str]
    signers: list[str]
    receipts_matched: int
    transcripts_rerun: int
    notes: list[str]
    """What is consistent, yet worth an auditor's look."""


def verify(
    data: bytes,
    catalog: Catalog | None = None,
    *,
    deep: bool = False,
    trusted_keys: Collection[str] = (),
    receipts: Sequence[Receipt] = (),
    rerun: Rerun | None = None,
    rulebook: Callable[[AnyGameType, bytes], Rulebook] = Rulebook,
) -> Verified:
    """Raises `LogError` for the first place that is wrong. `deep` runs the mods again.

    A game with uploaded mods is given to `rerun`. Without one they run here, with no time limit.
    """
    # A finished game shows its seed, so anyone could write it a new ending under another key.
    trusted_keys = trusted_keys or {receipt.signer for receipt in receipts}
    export = read_export(data)
    links = Links(export)
    outcomes = checked_outcomes(export, links, trusted_keys)
    check_trailer(export, trusted_keys)
    replay = _Replay(export, outcomes, links, catalog or Catalog(), deep, rerun, rulebook)
    for pair, outcome in zip(export.pairs, outcomes, strict=True):
        try:
            replay.step(pair, outcome)
        except (UnavailableError, NewerVersionError, DecodeError) as error:
            raise LogError(pair.line, str(error), outcome.number) from None
    if replay.game is None or replay.book is None:
        raise LogError(export.trailer_line, "the log holds no game")
    if export.trailer.finished != replay.game.finished:
        raise LogError(export.trailer_line, "the trailer is wrong on whether the game is over")
    signers = sorted({pair.sealed.signer for pair in export.pairs} | {export.trailer.signer})
    replay.notes += interventions(export, outcomes)
    replay.notes += check_receipts(export, outcomes, replay.game, receipts, trusted_keys)
    return Verified(
        replay.game,
        replay.book,
        outcomes,
        [pair.sealed.link for pair in export.pairs],
        signers,
        len(receipts),
        replay.transcripts_rerun,
        replay.notes,
    )


class _Replay:
    def __init__(
        self,
        export: Export,
        outcomes: list[Outcome],
        links: Links,
        catalog: Catalog,
        deep: bool,
        rerun: Rerun | None,
        new_book: Callable[[AnyGameType, bytes], Rulebook],
    ) -> None:
        self.game: Game | None = None
        self.book: Rulebook | None = None
        self.notes: list[str] = []
        self.transcripts_rerun = 0
        self._export = export
        self._catalog = catalog
        self._deep = deep
        self._rerun = rerun
        self._new_book = new_book
        self._keys = DisclosedKeys(outcomes)
        self._links = links

    def step(self, pair: Pair, outcome: Outcome) -> None:
        if not self._links.holds(outcome.number, link_key(self.game, outcome, self._keys)):
            raise LogError(pair.line, CHAIN_BREAKS, outcome.number)
        asked = read_input(pair.input)
        if asked and asked.request and asked.request.digest != command_digest(asked.command):
            cause = "the command is not the one whose digest the receipt signs"
            raise LogError(pair.line, cause, outcome.number)
        if isinstance(outcome.verdict, Failed):
            self._skip(pair, outcome, asked)
        else:
            self._fold_again(pair, outcome, asked)
        if asked and isinstance(asked.command, Transcript):
            self._check_transcript(pair, outcome, asked.command, self._ours)
        if asked and isinstance(asked.command, Batch):
            self._check_batch(pair, outcome, asked.command)
        self.game = evolve(self._export.game, self.game, outcome, outcome.number)

    def _rulebook(self, terms: Terms) -> Rulebook:
        if digest(self._export.map) != terms.map:
            raise LogError(self._export.map_line, "the map is not the one that the game names")
        for package, line in self._export.package_lines.items():
            if package not in terms.packages:
                raise LogError(line, "this mod is not one that the game names")
        game_type = self._catalog.game_type(terms.game_type, terms.rules_version)
        return self._new_book(game_type, self._export.map)

    def _skip(self, pair: Pair, outcome: Outcome, asked: Input | None) -> None:
        named = (asked.request if asked else None, self.game.turn.number if self.game else 0)
        if outcome.facts or (outcome.request, outcome.turn) != named:
            cause = "a failed input's outcome must name that input, and change nothing"
            raise LogError(pair.line, cause, outcome.number)
        self.notes.append(f"record {outcome.number} is recorded as failed, and was skipped")

    def _fold_again(self, pair: Pair, outcome: Outcome, asked: Input | None) -> None:
        failed = {
            fact.request.id
            for fact in outcome.facts
            if isinstance(fact, Answered) and isinstance(fact.verdict, Failed)
        }
        if StepFailed() in outcome.facts:
            failed.add(WAITING_STEP)
        if failed:
            self.notes.append(f"record {outcome.number} skipped waiting work that failed")
        if any(isinstance(fact, Lapsed) for fact in outcome.facts):
            self.notes.append(f"record {outcome.number} closed a question whose default failed")
        if self.game and asked and _gave_up_on_mods(self.game, asked, outcome):
            note = "gave up waiting for the mods, which cannot be verified"
            self.notes.append(f"record {outcome.number} {note}")
        if self.book is None and (terms := terms_in_force(self.game, asked)):
            self.book = self._rulebook(terms)
        game_id, number = self._export.game, outcome.number
        ours = fold(game_id, self.game, number, asked, self.book, self._keys, failed).outcome
        if encode(ours) != bytes(pair.sealed.outcome) and (cause := difference(ours, outcome)):
            raise LogError(pair.line, cause, number)

    def _check_batch(self, pair: Pair, outcome: Outcome, batch: Batch) -> None:
        def ours(book: Rulebook, game: Game, killed: Sequence[ModFailure]) -> Transcript:
            return transcript_in(with_mods(game, batch, partial(self._ours, book), killed))

        if self.game and self.game.terms.mods:
            self._check_transcript(pair, outcome, transcript_in(batch), ours)

    def _check_transcript(
        self,
        pair: Pair,
        outcome: Outcome,
        transcript: Transcript,
        ours: Callable[[Rulebook, Game, Sequence[ModFailure]], Transcript],
    ) -> None:
        if self.game is None or self.book is None or not isinstance(outcome.verdict, Accepted):
            return
        killed = [failure for failure in transcript.failures if failure.killed]
        for failure in killed:
            note = f"says that the mod {failure.mod!r} was killed, which cannot be proved again"
            self.notes.append(f"record {outcome.number} {note}")
        if not self._deep:
            return
        if _what_mods_did(ours(self.book, self.game, killed)) != _what_mods_did(transcript):
            cause = "the mods do not do what the transcript says that they did"
            raise LogError(pair.line, cause, outcome.number)
        self.transcripts_rerun += 1

    def _ours(self, book: Rulebook, game: Game, killed: Sequence[ModFailure]) -> Transcript:
        stored = self._export.packages
        for pin in game.terms.mods:
            if pin.package and pin.package not in stored:
                raise UnavailableError(f"the files of the mod {pin.name!r} are missing")
        if stored and self._rerun:
            return self._rerun(game, {**stored, game.terms.map: book.stored_map}, killed)
        return transcribe(self._catalog, book, game, self._packages, killed=killed)

    @cached_property
    def _packages(self) -> dict[str, Package]:
        return {name: decode(stored, Package) for name, stored in self._export.packages.items()}


def _what_mods_did(transcript: Transcript) -> object:
    failed = [failure.mod for failure in transcript.failures]
    return recast((transcript.runs, transcript.data, failed), object)


def _gave_up_on_mods(game: Game, asked: Input, outcome: Outcome) -> bool:
    is_deadline = isinstance(asked.command, Deadline)
    return is_deadline and game.pending is not None and isinstance(outcome.verdict, Accepted)
