"""Orders and their results as scripts get them."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec

from warlog_games.conquest import orders
from warlog_games.conquest.combat import NO_FORCE, Force, Outcome
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import Card, card_used_by, count_held
from warlog_games.conquest.hooks.effects import CardChange, EventOrder
from warlog_games.conquest.lua.changes import event_fields
from warlog_games.conquest.lua.enums import CARD_TITLES, GOLD, MOVE_MODES
from warlog_games.conquest.lua.forces import armies_object
from warlog_games.conquest.lua.hints import hint_fields
from warlog_games.conquest.lua.names import Names, phase_number
from warlog_games.conquest.state import Owner
from warlog_lua.values import Object, as_key

AnyOrder = orders.Order | EventOrder

TARGET_FIELDS: dict[type[orders.Play], str] = {
    orders.EmergencyBlockade: "TargetTerritoryID",
    orders.Blockade: "TargetTerritoryID",
    orders.Bomb: "TargetTerritoryID",
    orders.Reconnaissance: "TargetTerritory",
    orders.Spy: "TargetPlayerID",
    orders.Sanctions: "SanctionedPlayerID",
    orders.Surveillance: "TargetBonus",
}
"""Of the cards whose play names one thing."""


def instance_object(card: Card, instance_id: str, names: Names) -> Object:
    kind, worth = card
    fields = {"ID": instance_id, "CardID": names.card_id(kind)}
    if kind == "reinforcement":
        return Object("ReinforcementCardInstance", fields | {"Armies": worth})
    return Object("NoParameterCardInstance", fields)


def result_object(outcome: Outcome, attacker: Owner, defender: Owner, names: Names) -> Object:
    fields = {
        "ActualArmies": armies_object(outcome.sent, attacker, names),
        "AttackingArmiesKilled": armies_object(outcome.attackers_killed, attacker, names),
        "DefendingArmiesKilled": armies_object(outcome.defenders_killed, defender, names),
        "DamageToSpecialUnits": {as_key(unit): damage for unit, damage in outcome.wounds},
        "IsAttack": outcome.is_attack,
        "IsSuccessful": outcome.captured if outcome.is_attack else not outcome.sent.is_empty,
        "IsNullified": outcome.sent == NO_FORCE,
        "OffenseLuck": 0 if outcome.is_attack else None,
        "DefenseLuck": 0 if outcome.is_attack else None,
    }
    return Object("GameOrderAttackTransferResult", fields, writable=True)


def airlift_result_object(sent: Force, seat: Owner, names: Names) -> Object:
    fields = {"ArmiesAirlifted": armies_object(sent, seat, names), "ActualArmies": sent.armies}
    return Object("GameOrderPlayCardAirliftResult", fields, writable=True)


class OrderObjects:
    def __init__(self, game: Game, names: Names) -> None:
        self._game = game
        self._names = names

    def of_list(self, seat: Owner, listed: Iterable[AnyOrder]) -> list[Object]:
        """Each play uses another card of the hand, from the top of its stack."""
        used: Counter[Card | None] = Counter()
        made = []
        for order in listed:
            card = None if isinstance(order, EventOrder) else card_used_by(order)
            made.append(self.of(seat, order, below_top=used[card]))
            used[card] += 1
        return made

    def of(self, seat: Owner, order: AnyOrder, below_top: int = 0, **more: Any) -> Object:
        kind, fields = self._class_and_fields(seat, order)
        if not isinstance(order, EventOrder) and (card := card_used_by(order)):
            fields["CardInstanceID"] = self.instance_id(seat, card, below_top)
            if not isinstance(order, orders.Discard):
                fields["CardID"] = self._names.card_id(card[0])
        return Object(kind, {"PlayerID": self._names.player_id(seat), **fields, **more})

    def of_expiry(self, seat: Owner, play: orders.Play) -> Object:
        return Object(
            "ActiveCardWoreOff",
            {"PlayerID": self._names.player_id(seat), "Card": self.of(seat, play)},
        )

    def instance_id(self, seat: Owner, card: Card, below_top: int = 0) -> str:
        place = max(0, count_held(self._game, seat, card) - below_top)
        return self._names.instance_id(card, self._game.sides.side[seat], place)

    def _class_and_fields(self, seat: Owner, order: AnyOrder) -> tuple[str, dict[str, Any]]:
        assert not isinstance(order, orders.Pick)
        match order:
            case orders.Move():
                return "GameOrderAttackTransfer", self._move_fields(seat, order)
            case orders.Deploy():
                fields = {"NumArmies": order.armies, "DeployOn": order.territory, "Free": False}
                return "GameOrderDeploy", fields
            case EventOrder():
                return self._event(seat, order)
            case orders.BuildCities():
                return "GameOrderPurchase", {"BuildCities": {order.territory: order.cities}}
            case orders.Discard():
                return "GameOrderDiscard", {}
            case orders.CustomOrder():
                return "GameOrderCustom", _custom_fields(order)
            case orders.CustomPlay():
                return "GameOrderPlayCardCustom", self._custom_play_fields(order)
        return f"GameOrderPlayCard{CARD_TITLES[order.card]}", self._play_fields(seat, order)

    def _move_fields(self, seat: Owner, move: orders.Move) -> dict[str, Any]:
        return {
            "From": move.source,
            "To": move.target,
            "AttackTransfer": MOVE_MODES[move.mode],
            "ByPercent": move.percent is not None,
            "NumArmies": self._armies(seat, move, move.percent or move.armies),
            "AttackTeammates": move.attack_teammates,
        }

    def _armies(self, seat: Owner, order: orders.Move | orders.Airlift, count: int) -> Object:
        game = self._game
        posts = ((unit, game.garrisons.territory_of(unit)) for unit in order.units)
        units = tuple(
            unit
            for wanted, post in posts
            if post is not None
            for unit in game.units(post)
            if unit.id == wanted
        )
        return armies_object(Force(count, order.commander, units), seat, self._names)

    def _play_fields(self, seat: Owner, play: orders.Play) -> dict[str, Any]:
        match play:
            case orders.Airlift():
                ends = {"FromTerritoryID": play.source, "ToTerritoryID": play.target}
                return {**ends, "Armies": self._armies(seat, play, play.armies)}
            case orders.Gift():
                return {"TerritoryID": play.territory, "GiftTo": self._names.player_id(play.seat)}
            case orders.Diplomacy():
                return dict(
                    zip(
                        ("PlayerOne", "PlayerTwo"),
                        map(self._names.player_id, play.seats),
                        strict=True,
                    )
                )
            case orders.Spy() | orders.Sanctions():
                return {TARGET_FIELDS[type(play)]: self._names.player_id(play.seat)}
            case orders.Surveillance():
                return {TARGET_FIELDS[type(play)]: play.bonus}
        return {TARGET_FIELDS[type(play)]: land for land in orders.territories_named(play)}

    def _custom_play_fields(self, play: orders.CustomPlay) -> dict[str, Any]:
        return {
            "CustomCardID": self._names.card_id(play.card),
            "ModData": play.payload,
            "Description": play.message,
            "Phase": phase_number(play.in_phase, play.phase_offset),
            **hint_fields(play.hints),
        }

    def _event(self, seat: Owner, event: EventOrder) -> tuple[str, dict[str, Any]]:
        gifts = [
            (change.card, change.armies)
            for change in event.changes
            if isinstance(change, CardChange) and (change.seat, change.add_cards) == (seat, 1)
        ]
        if event.message or not gifts or len(gifts) < len(event.changes):
            return "GameOrderEvent", event_fields(event, self._game, self._names)
        made = [
            instance_object(card, self.instance_id(seat, card, below_top=-1 - at), self._names)
            for at, card in enumerate(gifts)
        ]
        return "GameOrderReceiveCard", {"InstancesCreated": made, "CardIDs": {}}


def _custom_fields(order: orders.CustomOrder) -> dict[str, Any]:
    payload = order.payload
    return {
        "Message": order.message,
        "Payload": payload if isinstance(payload, str) else msgspec.json.encode(payload).decode(),
        "CostOpt": {GOLD: order.cost} if order.cost else None,
        "OccursInPhaseOpt": phase_number(order.in_phase, order.phase_offset),
        **hint_fields(order.hints),
    }
