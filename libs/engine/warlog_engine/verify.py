"""Checking an export offline, by folding its inputs again."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from msgspec import DecodeError

from warlog_engine.catalog import Catalog, UnavailableError
from warlog_engine.comparing import difference
from warlog_engine.disclosed import DisclosedKeys
from warlog_engine.fold import fold, link_key, read_input, terms_in_force
from warlog_engine.game import Game, evolve
from warlog_engine.mod_runner import transcribe
from warlog_engine.requests import command_digest, was_accepted
from warlog_engine.rulebook import Rulebook
from warlog_engine.seals import CHAIN_BREAKS, check_receipt, check_trailer, checked_outcomes
from warlog_engine.tasks import WAITING_STEP
from warlog_events.chain import Receipt, first_link, next_link
from warlog_events.export import Export, LogError, Pair, read_export
from warlog_events.inputs import Deadline, Input, Terms, Transcript
from warlog_events.outcomes import Accepted, Answered, Failed, Outcome, StepFailed
from warlog_events.record import NewerVersionError, digest, encode, recast


@dataclass(frozen=True)
class Verified:
    game: Game
    book: Rulebook
    outcomes: list[Outcome]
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
) -> Verified:
    """Raises `LogError` for the first place that is wrong. `deep` runs the mods again."""
    # A finished game shows its seed, so anyone could write it a new ending under another key.
    trusted_keys = trusted_keys or {receipt.signer for receipt in receipts}
    export = read_export(data)
    outcomes = checked_outcomes(export, trusted_keys)
    check_trailer(export, trusted_keys)
    replay = _Replay(export, outcomes, catalog or Catalog(), deep)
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
    for receipt in receipts:
        found = check_receipt(export, outcomes, replay.game, receipt, trusted_keys)
        if not was_accepted(found, outcomes):
            replay.notes.append(f"the request of record {found.number}'s receipt was not accepted")
    return Verified(
        replay.game,
        replay.book,
        outcomes,
        signers,
        len(receipts),
        replay.transcripts_rerun,
        replay.notes,
    )


class _Replay:
    def __init__(
        self, export: Export, outcomes: list[Outcome], catalog: Catalog, deep: bool
    ) -> None:
        self.game: Game | None = None
        self.book: Rulebook | None = None
        self.notes: list[str] = []
        self.transcripts_rerun = 0
        self._export = export
        self._catalog = catalog
        self._deep = deep
        self._keys = DisclosedKeys(outcomes)
        self._link = first_link(export.game)

    def step(self, pair: Pair, outcome: Outcome) -> None:
        key = link_key(self.game, outcome, self._keys)
        self._link = next_link(key, self._link, pair.input, bytes(pair.sealed.outcome))
        if self._link != pair.sealed.link:
            raise LogError(pair.line, CHAIN_BREAKS, outcome.number)
        asked = read_input(pair.input)
        if asked and asked.request and asked.request.digest != command_digest(asked.command):
            cause = "the command is not the one whose digest the receipt signs"
            raise LogError(pair.line, cause, outcome.number)
        if isinstance(outcome.verdict, Failed):
            self._skip(pair, outcome, asked)
        else:
            self._fold_again(pair, outcome, asked)
        if self._deep and asked and isinstance(asked.command, Transcript):
            self._run_mods_again(pair, outcome, asked.command)
        self.game = evolve(self._export.game, self.game, outcome, outcome.number)

    def _rulebook(self, terms: Terms) -> Rulebook:
        if digest(self._export.map) != terms.map:
            raise LogError(self._export.map_line, "the map is not the one that the game names")
        game_type = self._catalog.game_type(terms.game_type, terms.rules_version)
        return Rulebook(game_type, self._export.map)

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
        if self.game and asked and _gave_up_on_mods(self.game, asked, outcome):
            note = "gave up waiting for the mods, which cannot be verified"
            self.notes.append(f"record {outcome.number} {note}")
        if self.book is None and (terms := terms_in_force(self.game, asked)):
            self.book = self._rulebook(terms)
        game_id, number = self._export.game, outcome.number
        ours = fold(game_id, self.game, number, asked, self.book, self._keys, failed).outcome
        if encode(ours) != bytes(pair.sealed.outcome) and (cause := difference(ours, outcome)):
            raise LogError(pair.line, cause, number)

    def _run_mods_again(self, pair: Pair, outcome: Outcome, transcript: Transcript) -> None:
        if self.game is None or self.book is None or not isinstance(outcome.verdict, Accepted):
            return
        ours = transcribe(self._catalog, self.book, self.game)
        if _what_mods_did(ours) != _what_mods_did(transcript):
            cause = "the mods do not do what the transcript says that they did"
            raise LogError(pair.line, cause, outcome.number)
        self.transcripts_rerun += 1


def _what_mods_did(transcript: Transcript) -> object:
    failed = [failure.mod for failure in transcript.failures]
    return recast((transcript.runs, transcript.data, failed), object)


def _gave_up_on_mods(game: Game, asked: Input, outcome: Outcome) -> bool:
    is_deadline = isinstance(asked.command, Deadline)
    return is_deadline and game.pending is not None and isinstance(outcome.verdict, Accepted)
