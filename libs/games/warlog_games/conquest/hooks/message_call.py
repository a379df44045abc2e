"""The hook for a player's message to one mod, between turns."""

from collections.abc import Iterable
from typing import Any

import msgspec

from warlog_engine import Seat, Table
from warlog_games.conquest.events import Announced
from warlog_games.conquest.fog_mods import FogMod
from warlog_games.conquest.game import Game
from warlog_games.conquest.hooks.call import GameCall
from warlog_games.conquest.hooks.changes import audience_of, change_fog, change_seat
from warlog_games.conquest.hooks.effects import (
    Announce,
    Edit,
    Effect,
    GoldChange,
    LiftFog,
    Refuse,
    Reply,
)
from warlog_games.conquest.hooks.validation import check_change, require
from warlog_games.conquest.limits import MOST_MESSAGE_BYTES


def fits_a_message(payload: dict[str, Any]) -> bool:
    return len(msgspec.json.encode(payload)) <= MOST_MESSAGE_BYTES


class MessageCall(GameCall):
    """The board cannot change here, since other seats have committed orders for it.

    The seat may be out of the game.
    """

    hook = "message"

    def __init__(self, game: Game, table: Table, seat: Seat, payload: dict[str, Any]) -> None:
        super().__init__(game, table)
        self._seat = seat
        self._answer: dict[str, Any] = {}
        self._refusal: str | None = None
        self.payload = payload
        """Whatever the player sent: check it."""

    @property
    def seat(self) -> Seat:
        return self._seat

    @property
    def answer(self) -> dict[str, Any]:
        return msgspec.json.decode(msgspec.json.encode(self._answer), type=dict[str, Any])

    @property
    def refusal(self) -> str | None:
        return self._refusal

    def reply(self, answer: dict[str, Any]) -> None:
        self.emit(Reply(answer))

    def refuse(self, message: str) -> None:
        """Turn the message down. Nothing that the mod did or stored for it is kept."""
        self.emit(Refuse(message))

    def announce(self, message: str, visible_to: Iterable[Seat] | None = None) -> None:
        self.emit(Announce(message, None if visible_to is None else tuple(visible_to)))

    def edit(self, *changes: GoldChange | FogMod | LiftFog) -> None:
        for change in changes:
            self.emit(Edit(change))

    def add_gold(self, seat: Seat, gold: int) -> None:
        self.edit(GoldChange(seat, gold))

    def _take(self, effect: Effect) -> bool:
        match effect:
            case Reply():
                require(fits_a_message(effect.answer), f"a reply takes {MOST_MESSAGE_BYTES} bytes")
                self._answer = effect.answer
            case Refuse():
                self._refusal = effect.message
            case Announce():
                audience = audience_of(self._seat, effect.visible_to)
                self._game.tell(Announced(self.mod, self._seat, effect.message), audience)
            case Edit(change=GoldChange() as change):
                check_change(self._game, change)
                change_seat(self._game, change)
            case Edit(change=FogMod() | LiftFog() as fog):
                check_change(self._game, fog)
                change_fog(self._game, fog)
            case _:
                return False
        return True
