"""The state within a live turn.

The whole state twenty times a second would swamp the log. So a batch's fact holds only what went
into its ticks, and a reader plays them again from the last stored state.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from msgspec import Raw

from warlog_engine.catalog import UnavailableError
from warlog_engine.dice import Dice
from warlog_engine.game import Game
from warlog_engine.game_type import Table
from warlog_engine.hooks import Hooks
from warlog_engine.keys import derive_step_key
from warlog_engine.transcripts import TranscribedHooks
from warlog_events.inputs import SeatControls, Transcript
from warlog_events.record import decode, digest, embed, encode

if TYPE_CHECKING:
    from warlog_engine.rulebook import Rulebook

_KEPT_RESULTS = 512


@dataclass(frozen=True)
class Played:
    state: Raw
    events: tuple[Raw, ...]
    """All since the whole state was last stored."""
    hash: str
    """Covers both, and the results before them."""
    is_decided: bool = False


def batch_dice_key(game: Game, tick: int) -> bytes:
    assert game.ticking.dice_key is not None, "a turn is opened before its first batch"
    return derive_step_key(bytes.fromhex(game.ticking.dice_key), f"tick {tick}")


class TickReplay:
    """Keeps recent results by hash, so a process that follows a match plays each tick once."""

    def __init__(self, book: "Rulebook") -> None:
        self._book = book
        self._kept: dict[str, Played] = {}

    def so_far(self, game: Game) -> Played:
        batches = game.ticking.batches
        known = len(batches)
        played = None
        while known and (played := self._kept.get(batches[known - 1].result)) is None:
            known -= 1
        played = played or Played(game.state, (), digest(game.state))
        tick = game.ticking.tick - sum(batch.ticks for batch in batches[known:])
        for batch in batches[known:]:
            hooks = TranscribedHooks(self._book, game, Transcript(0, "", batch.runs))
            played = self._play(game, played, tick, batch.ticks, batch.controls, hooks)
            if played.hash != batch.result:
                raise UnavailableError(f"the rules here play tick {tick} unlike the log")
            tick += batch.ticks
        return played

    def play_on(
        self, game: Game, ticks: int, controls: Sequence[SeatControls], hooks: Hooks
    ) -> Played:
        return self._play(game, self.so_far(game), game.ticking.tick, ticks, controls, hooks)

    def _play(
        self,
        game: Game,
        before: Played,
        tick: int,
        ticks: int,
        controls: Sequence[SeatControls],
        hooks: Hooks,
    ) -> Played:
        assert game.live is not None, "only a live turn has ticks"
        book, rules = self._book, self._book.rules(game)
        elapsed_ms = tick * game.live.tick_ms
        dice = Dice(batch_dice_key(game, tick))
        table = Table(dice, hooks, game.turn.opened_ms + elapsed_ms, elapsed_ms)
        state: Any = decode(before.state, book.shapes.state)
        by_seat = {each.seat: book.orders(each.controls) for each in controls}
        events = [embed(event) for event in rules.advance(state, by_seat, ticks, table)]
        stored = embed(state)
        result = digest(encode((before.hash, stored, events)))
        played = Played(stored, (*before.events, *events), result, rules.is_decided(state))
        self._kept[result] = played
        if len(self._kept) > _KEPT_RESULTS:
            self._kept.pop(next(iter(self._kept)), None)
        return played
