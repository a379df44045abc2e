"""The hooks, which hand each message and order to the part that deals with it."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any

import msgspec

from warlog_engine import Example, Fault
from warlog_games.conquest.modding import (
    CustomOrder,
    GameReader,
    GoldChange,
    MessageCall,
    OrderCall,
    StartGameCall,
    TurnEndCall,
    TurnStartCall,
)
from warlog_games.conquest.mods.advanced_diplomacy import market, payloads, treaties
from warlog_games.conquest.mods.advanced_diplomacy.affairs import Affairs, as_json
from warlog_games.conquest.mods.advanced_diplomacy.desk import Desk
from warlog_games.conquest.mods.advanced_diplomacy.hostilities import Hostilities
from warlog_games.conquest.mods.advanced_diplomacy.settings import AdvancedDiplomacySettings
from warlog_games.conquest.mods.advanced_diplomacy.shared_sight import sight_changes
from warlog_games.conquest.mods.advanced_diplomacy.treasury import Treasury
from warlog_games.conquest.mods.closing import ClosingMod
from warlog_games.conquest.mods.needs import commerce_faults
from warlog_games.conquest.mods.player_input import (
    order_for,
    read_message,
    read_order,
    require,
    require_other_player,
    turning_down,
)
from warlog_games.conquest.mods.spoils import Spoils


class AdvancedDiplomacy(ClosingMod[AdvancedDiplomacySettings]):
    """Players start at peace. They declare war, make peace, ally, and trade land and money."""

    name = "advanced-diplomacy"
    game_type = "conquest"
    settings_model = AdvancedDiplomacySettings
    message_model = payloads.AdvancedDiplomacyMessage
    order_model = payloads.AdvancedDiplomacyOrder
    # A bot gives no custom orders, so it has no other way to start a war.
    example = Example({"attacks_declare_war": True})

    @classmethod
    def check_game(
        cls, settings: AdvancedDiplomacySettings, game_map: Any, game_settings: Any
    ) -> Iterable[Fault]:
        return commerce_faults(game_settings, "use_gold") if settings.use_gold else ()

    def on_start_game(self, call: StartGameCall) -> None:
        if self.settings.shop and self.settings.use_gold:
            call.edit(*(GoldChange(seat, self.settings.start_money) for seat in call.game.playing))
        self._publish(call.game)

    def on_message(self, call: MessageCall) -> None:
        with turning_down(call):
            message = read_message(payloads.AdvancedDiplomacyMessage, call).root
            require(call.game.round > 0, "Diplomacy begins with round 1.")
            _check_other_party(call, message)
            desk = Desk(self, self._affairs, call)
            call.edit(*_deal_with(desk, message))
            call.edit(*sight_changes(desk))
            self._publish(call.game)
            call.reply(desk.treasury.statement(call.seat))

    def on_turn_start(self, call: TurnStartCall) -> None:
        self._spoils = Spoils(self.settings, call.game)
        self._hostilities = Hostilities(self.settings, self._affairs, call.game)

    def consider(self, call: OrderCall) -> None:
        self._hostilities.police(call)
        self._spoils.watch(call)
        if order := order_for(self.name, call):
            with turning_down(call):
                self._take_order(call, order)

    def on_turn_end(self, call: TurnEndCall) -> None:
        self._treasury(call.game).credit(dict.fromkeys(call.game.playing, self.settings.per_turn))
        super().on_turn_end(call)

    def close_round(self, call: OrderCall) -> None:
        desk = Desk(self, self._affairs, call)
        desk.treasury.credit(self._spoils.collect())
        self._hostilities.settle(desk)
        self._affairs.forget_past(call.game.round + 1, call.game.playing)
        if changes := [*desk.treasury.pay_out(), *sight_changes(desk)]:
            call.add_event("", *changes)
        self._publish(call.game)

    @cached_property
    def _affairs(self) -> Affairs:
        return msgspec.convert(self.private_data, Affairs, str_keys=True)

    def _treasury(self, game: GameReader) -> Treasury:
        return Treasury(self.settings, game, self._affairs.earnings)

    def _take_order(self, call: OrderCall, custom: CustomOrder) -> None:
        order = read_order(payloads.AdvancedDiplomacyOrder, custom).root
        _check_other_party(call, order)
        desk = Desk(self, self._affairs, call)
        desk.treasury.credit(self._spoils.collect())
        match order:
            case payloads.DeclareWar():
                self._hostilities.declare_war(call, order.seat)
            case payloads.CancelAlliance():
                self._hostilities.cancel_alliance(call, order.seat)
            case payloads.BuyArmies():
                self.after(call, partial(self._close_deal, market.buy_armies(desk, order)))
            case payloads.BuyTerritory():
                self.after(call, partial(self._close_deal, market.buy_territory(desk, order)))

    def _close_deal(self, deal: market.Deal, call: OrderCall) -> None:
        call.add_event("", *deal(Desk(self, self._affairs, call)))

    def _publish(self, game: GameReader) -> None:
        affairs, treasury = self._affairs, self._treasury(game)
        self.private_data = as_json(affairs)
        public = affairs.public_part(self.settings.public_alliances)
        self.public_data = {"history": []} | self.public_data | public
        for seat in game.seats:
            own = affairs.part_of(seat) | treasury.statement(seat)
            self.seat_data[seat] = {"history": []} | self.seat_data.get(seat, {}) | own


def _check_other_party(call: MessageCall | OrderCall, payload: object) -> None:
    if (other := getattr(payload, "seat", None)) is not None:
        require_other_player(call.game, call.seat, other)


def _deal_with(desk: Desk, message: payloads.AnyMessage) -> list[GoldChange]:
    match message:
        case payloads.AcceptPeace():
            return treaties.accept_peace(desk, message)
        case payloads.GiftMoney():
            return market.gift_money(desk, message)
        case payloads.OfferPeace():
            treaties.offer_peace(desk, message)
        case payloads.OfferAlliance():
            treaties.offer_alliance(desk, message.seat)
        case payloads.AcceptAlliance():
            treaties.accept_alliance(desk, message.seat)
        case payloads.DropOffer():
            treaties.drop_offer(desk, message)
        case payloads.OfferTerritory():
            market.offer_territory(desk, message)
        case payloads.WithdrawTerritory():
            market.withdraw_territory(desk, message.territory)
        case payloads.DeclineTerritory():
            market.decline_territory(desk, message)
    return []
