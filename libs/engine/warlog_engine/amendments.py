"""Changes to a running game's settings, each from a turn that has not opened yet."""

from contextlib import suppress
from typing import Any

from msgspec import Raw

from warlog_engine.game import Game
from warlog_engine.rulebook import Rulebook
from warlog_events.record import decode, embed
from warlog_events.refusal import RefusalError


def settings_in(book: Rulebook, game: Game, turn: int) -> Raw:
    settings = game.settings
    for amendment in sorted(game.court.amendments, key=lambda each: each.from_turn):
        if amendment.from_turn <= turn:
            # A change made later, for an earlier turn, may have ruled this one out.
            with suppress(RefusalError):
                settings = amended(book, game, settings, amendment.changes)
    return settings


def amended(book: Rulebook, game: Game, settings: Raw, changes: Raw) -> Raw:
    stored, typed = decode(settings, book.shapes.settings), decode(changes, dict[str, Any])
    return embed(book.game_type.change_settings(stored, typed, book.map, game.terms.seats))
