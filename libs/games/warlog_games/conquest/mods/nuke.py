"""Nuke: a card that thins out a territory and its neighbours."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Literal, TypeGuard

from pydantic import Field

from warlog_engine import Dice, Example, Fault, ModSettings, Seat
from warlog_games.conquest.modding import (
    CreatedCall,
    CustomPlay,
    OrderCall,
    TerritoryChange,
    TurnEndCall,
    TurnStartCall,
)
from warlog_games.conquest.mods.aftermath import ReactingMod
from warlog_games.conquest.orders import Blockade, EmergencyBlockade, Gift, Move, Reconnaissance

_OWN_CARD = "nuke/nuke"
_MOST_PIECES_PER_TURN = 1_000
_Nuke = Reconnaissance | CustomPlay
_Action = EmergencyBlockade | Gift | Move | Blockade
"""The first of these in a round marks the end of the deployment."""


class NukeSettings(ModSettings):
    card: Literal["reconnaissance", "own"] = Field(
        default="reconnaissance",
        description="Whether each reconnaissance card is also a nuke, or nukes are a new card.",
    )
    target_percent: int = Field(
        default=50, ge=0, le=100, description="The share of the target's armies that die."
    )
    neighbour_percent: int = Field(
        default=25, ge=0, le=100, description="The share of each neighbour's armies that die."
    )
    at_least_one: bool = Field(
        default=True, description="Whether a territory loses one army even at 0 percent."
    )
    friendly_fire: bool = Field(
        default=True, description="Whether the player's own territories are harmed."
    )
    after_deployment: bool = Field(
        default=True, description="Whether nukes strike after the deploys, or before them."
    )
    pieces: int = Field(
        default=11, ge=1, le=1_000, description="How many pieces make a card of its own."
    )
    initial_pieces: int = Field(
        default=11, ge=0, le=1_000, description="The pieces of that card for each seat at first."
    )
    reissue_first_action: bool = Field(
        default=False,
        description="Each round's first blockade, gift or move is skipped and given anew,"
        " so its player's next one follows at once.",
    )


class Nuke(ReactingMod[NukeSettings]):
    """A card that kills a share of the armies on any territory and on its neighbours."""

    name = "nuke"
    game_type = "conquest"
    settings_model = NukeSettings
    example = Example(game_settings={"cards": {"reconnaissance": {"initial_pieces": 5}}})

    @classmethod
    def check_game(
        cls, settings: NukeSettings, game_map: Any, game_settings: Any
    ) -> Iterable[Fault]:
        if settings.card == "reconnaissance" and not game_settings.cards.reconnaissance:
            message = 'The game has no reconnaissance card. Add it, or choose "own".'
            yield Fault("no_such_card", message, field="card")

    def __init__(self, settings: NukeSettings, dice: Dice) -> None:
        super().__init__(settings, dice)
        self._held_back: list[tuple[Seat, _Nuke, bool]] = []
        self._is_deployed = False

    def on_created(self, call: CreatedCall) -> None:
        if self.settings.card == "own":
            # One piece more, so that the nuke's does not come out of the other cards' share.
            pieces_per_turn = min(call.settings.pieces_per_turn + 1, _MOST_PIECES_PER_TURN)
            call.change_settings(pieces_per_turn=pieces_per_turn)
            call.add_card(
                _OWN_CARD,
                title="Nuke",
                description="Kills a share of the armies on a territory and on its neighbours.",
                pieces=self.settings.pieces,
                initial_pieces=self.settings.initial_pieces,
                minimum_per_turn=1,
                weight=0,
            )

    def on_turn_start(self, call: TurnStartCall) -> None:
        if self.settings.card != "own":
            return
        # A custom card may stand anywhere in a list, but the moment is not the player's to choose.
        for seat in call.game.move_order:
            plays = filter(self._is_nuke, call.orders_of(seat))
            self._held_back += [(seat, play, False) for play in plays]
        if not self.settings.after_deployment:
            self._launch(call)

    def consider(self, call: OrderCall) -> None:
        order = call.order
        if call.is_skipped:
            return
        if self._is_nuke(order):
            self._consider_nuke(call, order)
        elif isinstance(order, _Action) and not self._is_deployed:
            self._is_deployed, reissues = True, self.settings.reissue_first_action
            if self._held_back or reissues:
                call.skip(keep_slot=not reissues and call.failure is None)
                self._launch(call)
                call.add_order(call.seat, order, free=call.is_free)

    def on_turn_end(self, call: TurnEndCall) -> None:
        self._is_deployed = True
        self._launch(call)

    def _is_nuke(self, order: object) -> TypeGuard[_Nuke]:
        if self.settings.card == "own":
            return isinstance(order, CustomPlay) and order.card == _OWN_CARD
        return isinstance(order, Reconnaissance)

    def _consider_nuke(self, call: OrderCall, play: _Nuke) -> None:
        if isinstance(play, CustomPlay) and call.added_by is None:
            call.skip()
        elif self.settings.after_deployment and not self._is_deployed:
            self._held_back.append((call.seat, play, call.is_free))
            call.skip()
        elif play.territory is None:
            call.skip("A nuke needs a territory. You keep the card.")
        elif call.is_free or any(held.card == play.card for held in call.game.cards(call.seat)):
            self.after(call, partial(self._strike, call.seat, play.territory))

    def _launch(self, call: TurnStartCall | OrderCall | TurnEndCall) -> None:
        for seat, play, is_free in self._held_back:
            call.add_order(seat, play, free=is_free)
        self._held_back = []

    def _strike(self, seat: Seat, target: int, call: OrderCall) -> None:
        game, settings = call.game, self.settings
        percents = dict.fromkeys(game.neighbours(target), settings.neighbour_percent)
        percents[target] = settings.target_percent
        deaths = [
            TerritoryChange(land, add_armies=-killed)
            for land, percent in percents.items()
            if settings.friendly_fire or game.owner(land) != seat
            if (killed := self._killed(game.armies(land), percent))
        ]
        call.add_event(f"Seat {seat} nukes territory {target}.", *deaths, seat=seat, visible_to=())

    def _killed(self, armies: int, percent: int) -> int:
        rounded_up = -(-armies * percent // 100)
        return min(armies, max(rounded_up, int(self.settings.at_least_one)))
