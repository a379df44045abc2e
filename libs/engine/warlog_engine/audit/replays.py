"""A log's verification and its turns, for those who read it through someone's eyes."""

from collections.abc import Collection

from warlog_engine.audit.history import after_each_turn, replayed_turn
from warlog_engine.feed import turn_places
from warlog_engine.game import Game
from warlog_engine.game_type import Viewer
from warlog_engine.told_audit import LogFault, Replay, ReplayedTurn, Trust, Verification
from warlog_engine.verify import Verified, verify
from warlog_engine.views import map_of, summary_of
from warlog_events.export import LogError
from warlog_events.record import decode, encode
from warlog_events.refusal import RefusalError

PAGE_BYTES = 16 * 1024 * 1024


def verification_of(verified: Verified, keys_are_trusted: bool) -> Verification:
    game = verified.game
    untrusted: Trust = "receipt" if verified.receipts_matched else "self-consistent"
    return Verification(
        game.id,
        "trusted-key" if keys_are_trusted else untrusted,
        len(verified.outcomes),
        max(0, game.last_resolved_turn),
        game.finished,
        [pin.name for pin in game.terms.mods],
        verified.signers,
        verified.receipts_matched,
        verified.transcripts_rerun,
        [*_hosts_word(game), *verified.notes],
    )


def named_viewer(game: Game, named: str | None) -> Viewer:
    """A seat's number or `spectator`. With no name there is no fog."""
    if named is None or named.lower() == "spectator":
        return Viewer(sees_all=named is None)
    seats = {str(seat): seat for seat in sorted(game.accounts)}
    if named not in seats:
        detail = f"Name `spectator` or one of the seats {', '.join(seats)}."
        raise RefusalError("no_such_seat", detail)
    return Viewer(seats[named])


def replay_of(
    data: bytes, own_keys: Collection[str], named: str | None, from_turn: int, limit: int
) -> Replay:
    """A page ends after `limit` turns, or with the turn that takes it past `PAGE_BYTES`."""
    try:
        verified = verify(data)
    except LogError as error:
        return Replay(False, LogFault(error.line, error.record, error.cause))
    game = verified.game
    viewer = named_viewer(game, named)
    turn_places(game, from_turn)
    moments = after_each_turn(verified)
    turns: list[ReplayedTurn] = []
    size = 0
    while size < PAGE_BYTES and len(turns) < min(limit, len(moments) - from_turn):
        turns.append(replayed_turn(verified, moments[from_turn + len(turns)], viewer))
        size += len(encode(turns[-1]))
    following = from_turn + len(turns)
    return Replay(
        ok=True,
        verification=verification_of(verified, set(verified.signers) <= set(own_keys)),
        game=summary_of(game),
        map=decode(map_of(verified.book, moments[following - 1], viewer), object),
        turns=turns,
        next_turn=following if following < len(moments) else None,
    )


def _hosts_word(game: Game) -> list[str]:
    notes = ["the host chose the seed, so knew the dice"] if game.created.seed_was_chosen else []
    if origin := game.terms.forked_from:
        source = f"turn {origin.turn} of game {origin.game}"
        notes.append(f"it is a fork of {source}; `warlog diff` with that log checks its start")
    return notes
