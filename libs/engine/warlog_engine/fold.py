"""The fold: a game so far and one stored input give exactly one outcome."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial

from msgspec import DecodeError

from warlog_engine import commands, tasks
from warlog_engine.admission import key_reused
from warlog_engine.draft import Draft, refused
from warlog_engine.game import Game, Moment, apply
from warlog_engine.keys import Keys
from warlog_engine.rulebook import Rulebook
from warlog_events.chain import Sealed, Signer, next_link
from warlog_events.inputs import Create, Input, Terms
from warlog_events.outcomes import (
    Accepted,
    Created,
    Fact,
    Failed,
    Forked,
    Outcome,
    Position,
    Refused,
    Repeated,
    Verdict,
)
from warlog_events.record import FORMAT_VERSION, decode, decode_versioned, encode

_KEY_OF_NO_GAME = bytes(32)


@dataclass(frozen=True)
class Folded:
    outcome: Outcome
    errors: list[Exception] = field(default_factory=list)
    """What the rules raised, for the operator's eyes."""


def read_input(stored: bytes) -> Input | None:
    """None for bytes that no Warlog wrote. A newer release's input raises `NewerVersionError`."""
    try:
        return decode_versioned(stored, Input)
    except DecodeError:
        return None


def terms_in_force(game: Game | None, asked: Input | None) -> Terms | None:
    """The terms that name the rulebook which `fold` will need."""
    if game is not None:
        return game.terms
    return asked.command.terms if asked and isinstance(asked.command, Create) else None


def fold(
    game_id: str,
    game: Game | None,
    number: int,
    asked: Input | None,
    book: Rulebook | None,
    keys: Keys,
    known_failures: Collection[str] = (),
) -> Folded:
    """`known_failures` are waiting requests that the log has as failed, for a replay to skip."""
    turn = game.turn.number if game else 0
    if asked is None:
        unreadable = ValueError("the input cannot be read")
        return Folded(Outcome(FORMAT_VERSION, number, 0, turn, Failed()), [unreadable])

    def outcome(verdict: Verdict, *facts: Fact) -> Outcome:
        return Outcome(FORMAT_VERSION, number, asked.at_ms, turn, verdict, asked.request, facts)

    moment = Moment(number, asked.at_ms, place=0)
    if game is None or book is None:
        if not (isinstance(asked.command, Create) and asked.request and book):
            return Folded(outcome(Refused("unknown_game", "There is no such game.")))
        created = _created(asked.request.account, asked.command, keys)
        draft = Draft(apply(game_id, None, created, moment), book, keys, moment)
        verdict = draft.attempt(partial(_prepare, draft, asked.at_ms, asked.command))
        made = (created, *draft.facts) if isinstance(verdict, Accepted) else ()
        return Folded(outcome(verdict, *made), draft.errors)
    if asked.request and (seen := game.requests.get(asked.request.id)):
        is_same = seen.digest == asked.request.digest
        return Folded(outcome(Repeated() if is_same else refused(key_reused())))
    draft = Draft(game, book, keys, moment, known_failures)
    verdict = draft.attempt(lambda: commands.submit(draft, asked))
    return Folded(outcome(verdict, *draft.facts), draft.errors)


def seal(
    game_id: str,
    game: Game | None,
    previous_link: str,
    stored_input: bytes,
    outcome: Outcome,
    keys: Keys,
    signer: Signer,
) -> Sealed:
    """Chain and sign the outcome that `fold` gave for this game and input."""
    stored = encode(outcome)
    link = next_link(link_key(game, outcome, keys), previous_link, stored_input, stored)
    return signer.seal(game_id, outcome, stored, link)


def link_key(game: Game | None, outcome: Outcome, keys: Keys) -> bytes:
    """The key of the turn that was open when the outcome was made, which salts its link."""
    if game is not None:
        return keys.turn_key(game.created.sealed_seed, game.turn.number, game.turn.entropy)
    if outcome.facts and isinstance(created := outcome.facts[0], Created):
        return keys.turn_key(created.sealed_seed, 0, "")
    return _KEY_OF_NO_GAME


def _created(host: str, create: Create, keys: Keys) -> Created:
    seed_hash, sealed = keys.new_seed(create.seed)
    key_hash = keys.key_hash(sealed, 0, "")
    return Created(host, create.terms, seed_hash, sealed, key_hash, create.seed is not None)


def _prepare(draft: Draft, at_ms: int, create: Create) -> Verdict:
    if create.terms.forked_from is not None:
        # The mods had their say on these settings in the game that is forked.
        draft.record(Forked(decode(create.position, Position)))
    elif create.terms.mods:
        tasks.begin(draft, "prepare", at_ms)
    return Accepted()
