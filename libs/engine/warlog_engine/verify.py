"""Checking an export offline, by folding its inputs again."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from warlog_engine.catalog import Catalog, UnavailableError
from warlog_engine.disclosed import DisclosedKeys
from warlog_engine.fold import fold, link_key, read_input, terms_in_force
from warlog_engine.game import Game, evolve
from warlog_engine.mod_runner import transcribe
from warlog_engine.requests import command_digest
from warlog_engine.rulebook import Rulebook
from warlog_engine.seals import CHAIN_BREAKS, check_receipt, check_trailer, checked_outcomes
from warlog_events.chain import Receipt, first_link, next_link
from warlog_events.export import Export, LogError, Pair, read_export
from warlog_events.inputs import Input, Terms, Transcript
from warlog_events.outcomes import Accepted, Answered, Failed, Outcome, Resolved
from warlog_events.record import NewerVersionError, decode, digest, encode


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
    export = read_export(data)
    outcomes = checked_outcomes(export, trusted_keys)
    check_trailer(export, trusted_keys)
    replay = _Replay(export, outcomes, catalog or Catalog(), deep)
    for pair, outcome in zip(export.pairs, outcomes, strict=True):
        try:
            replay.step(pair, outcome)
        except (UnavailableError, NewerVersionError) as error:
            raise LogError(pair.line, str(error), outcome.number) from None
    if replay.game is None or replay.book is None:
        raise LogError(export.trailer_line, "the log holds no game")
    if export.trailer.finished != replay.game.finished:
        raise LogError(export.trailer_line, "the trailer is wrong on whether the game is over")
    signers = sorted({pair.sealed.signer for pair in export.pairs} | {export.trailer.signer})
    for receipt in receipts:
        check_receipt(export, outcomes, replay.game, receipt, trusted_keys)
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
            self._skip(pair, outcome)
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

    def _skip(self, pair: Pair, outcome: Outcome) -> None:
        if outcome.facts:
            raise LogError(pair.line, "a failed input must change nothing", outcome.number)
        self.notes.append(f"record {outcome.number} is recorded as failed, and was skipped")

    def _fold_again(self, pair: Pair, outcome: Outcome, asked: Input | None) -> None:
        failed = {
            fact.request.id
            for fact in outcome.facts
            if isinstance(fact, Answered) and isinstance(fact.verdict, Failed)
        }
        if failed:
            self.notes.append(f"record {outcome.number} skipped a waiting request that failed")
        if self.book is None and (terms := terms_in_force(self.game, asked)):
            self.book = self._rulebook(terms)
        game_id, number = self._export.game, outcome.number
        ours = fold(game_id, self.game, number, asked, self.book, self._keys, failed).outcome
        # Bytes are quick to compare; values outlast a change in how a library spells them.
        if encode(ours) != bytes(pair.sealed.outcome) and (cause := _difference(ours, outcome)):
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
    return decode(encode((transcript.runs, transcript.data, failed)), object)


def _difference(ours: Outcome, stored: Outcome) -> str | None:
    if _plain(ours) == _plain(stored):
        return None
    if _plain(ours.verdict) != _plain(stored.verdict):
        return f"the rules give the verdict {encode(ours.verdict).decode()[:200]}"
    for our_fact, stored_fact in zip(ours.facts, stored.facts, strict=False):
        if _plain(our_fact) != _plain(stored_fact) and isinstance(stored_fact, Resolved):
            return f"the rules and the dice give another result for turn {stored_fact.turn}"
    return "the outcome is not the one that the input leads to"


def _plain(value: object) -> object:
    return decode(encode(value), object)
