"""What workers do for games: run the mods in a step, and let an uploaded mod judge a new game."""

import os
import traceback
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from warlog_engine.dice import Dice
from warlog_engine.driving import bot_controls, next_batch, with_mods
from warlog_engine.game import Game
from warlog_engine.mod_runner import transcribe
from warlog_engine.terms import pin_upload
from warlog_events.inputs import Batch, ModFailure, ModPin, Transcript
from warlog_events.record import Seat
from warlog_mods import shelf
from warlog_mods.watch import WorkerWatch

if TYPE_CHECKING:
    # It brings the NATS client, which would slow the start of every worker.
    from warlog_streams.mod_requests import PinWanted


def transcribe_step(watch: WorkerWatch, game: Game, killed: Sequence[ModFailure]) -> Transcript:
    terms = game.terms
    book = shelf.rulebook(watch, terms.game_type, terms.rules_version, terms.map)
    packages = {name: shelf.package(watch, name) for name in terms.packages}
    return transcribe(shelf.CATALOG, book, game, packages, watch, killed)


def complete_batch(
    watch: WorkerWatch, game: Game, batch: Batch, killed: Sequence[ModFailure]
) -> tuple[Batch, dict[Seat, str]]:
    """With the bots' controls and the mods' part, and what any bots raised."""
    terms = game.terms
    book = shelf.rulebook(watch, terms.game_type, terms.rules_version, terms.map)
    errors: dict[Seat, str] = {}

    def on_error(seat: Seat, error: Exception) -> None:
        errors[seat] = "".join(traceback.format_exception(error))

    # Not the game's dice: a bot's choices are seen by others, and its controls are logged anyway.
    of_bots = bot_controls(book, game, batch.ticks, Dice(os.urandom(32)), on_error)
    batch = next_batch(game, batch.ticks, [*batch.controls, *of_bots])
    return with_mods(game, batch, partial(transcribe_step, watch), killed), errors


def pin(watch: WorkerWatch, wanted: "PinWanted") -> ModPin:
    book = shelf.rulebook(watch, wanted.game_type, wanted.rules_version, wanted.map)
    package = shelf.package(watch, wanted.package)
    return pin_upload(book, wanted.game_settings, wanted.mod, package, wanted.settings, watch)
