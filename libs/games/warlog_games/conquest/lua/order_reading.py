"""The orders that scripts make, as orders of the rules."""

from typing import Any

from warlog_games.conquest import orders
from warlog_games.conquest.game import Game
from warlog_games.conquest.hooks.effects import CardChange, EventOrder
from warlog_games.conquest.limits import LARGEST_COUNT, LARGEST_STACK, MOST_CITIES
from warlog_games.conquest.lua.changes import LONGEST_TEXT, read_event, read_gold
from warlog_games.conquest.lua.enums import CARDS, MOVE_MODES
from warlog_games.conquest.lua.forces import read_force
from warlog_games.conquest.lua.given import Fields, counts, member_of, objects_in, whole, within
from warlog_games.conquest.lua.hints import read_hints
from warlog_games.conquest.lua.names import Names, phase_of
from warlog_games.conquest.lua.order_objects import TARGET_FIELDS, AnyOrder
from warlog_lua.values import TYPE, HostError

INSTANCE_CLASSES = ("NoParameterCardInstance", "ReinforcementCardInstance")

_PLAY = "GameOrderPlayCard"
_PLAYS: dict[str, Any] = {play.card: play for play in orders.CardPlay.__subclasses__()}


def read_order(fields: Fields, game: Game, names: Names) -> list[AnyOrder]:
    """An order that could do nothing makes none, and a purchase makes one for each territory."""
    match fields[TYPE]:
        case "GameOrderEvent":
            return [read_event(fields, game, names)]
        case "GameOrderAttackTransfer":
            return [_read_move(fields, names)]
        case "GameOrderDeploy":
            armies = within(fields.get("NumArmies"), "a deployment's armies", 0, LARGEST_COUNT)
            return [orders.Deploy(_id(fields, "DeployOn"), armies)] if armies else []
        case "GameOrderCustom":
            return [_read_custom(fields, game)]
        case "GameOrderReceiveCard":
            return [_read_gift_of_cards(fields, names)]
        case "GameOrderDiscard":
            return [orders.Discard(*names.card_in(fields.get("CardInstanceID")))]
        case "GameOrderPurchase":
            built = counts(fields.get("BuildCities"), "a number of cities", 0, MOST_CITIES)
            return [orders.BuildCities(whole(land, "a territory"), n) for land, n in built if n]
        case "GameOrderPlayCardCustom":
            return [_read_custom_play(fields, names)]
        case kind if kind.startswith(_PLAY):
            return [_read_play(_PLAYS[CARDS[kind.removeprefix(_PLAY)].kind], fields, names)]
    raise HostError(f"a {fields[TYPE]} cannot be given as an order")


def _id(fields: Fields, name: str) -> int:
    return whole(fields.get(name), f"{fields[TYPE]}.{name}")


def _read_move(fields: Fields, names: Names) -> orders.Move:
    force = read_force(fields.get("NumArmies"), "the armies of a move", names)
    by_percent = fields.get("ByPercent", False)
    mode: Any = member_of(MOVE_MODES, fields.get("AttackTransfer"), "WL.AttackTransferEnum")
    return orders.Move(
        _id(fields, "From"),
        _id(fields, "To"),
        0 if by_percent else force.armies,
        min(force.armies, 100) if by_percent and force.armies else None,
        force.commander,
        mode,
        fields.get("AttackTeammates", False),
        tuple(unit.id for unit in force.units),
    )


def _read_custom(fields: Fields, game: Game) -> orders.CustomOrder:
    phase, offset = phase_of(fields.get("OccursInPhaseOpt", fields.get("OccursInPhase")))
    cost = read_gold(fields.get("CostOpt")) if game.settings.commerce else 0
    return orders.CustomOrder(
        message=fields.get("Message", "")[:LONGEST_TEXT],
        payload=fields.get("Payload", ""),
        cost=cost or 0,
        in_phase=phase,
        phase_offset=offset,
        hints=read_hints(fields),
    )


def _read_custom_play(fields: Fields, names: Names) -> orders.CustomPlay:
    phase, offset = phase_of(fields.get("Phase"))
    return orders.CustomPlay(
        card=names.card_in(fields.get("CardInstanceID"))[0],
        message=fields.get("Description", "")[:LONGEST_TEXT],
        payload=fields.get("ModData", ""),
        in_phase=phase,
        phase_offset=offset,
        hints=read_hints(fields),
    )


def _read_gift_of_cards(fields: Fields, names: Names) -> EventOrder:
    seat = names.owner_of(fields.get("PlayerID"))
    instances = objects_in(fields.get("InstancesCreated"), "the cards received", *INSTANCE_CLASSES)
    cards = (names.card_in(instance["ID"]) for instance in instances)
    changes = tuple(
        CardChange(seat, card, add_cards=1, armies=min(worth, LARGEST_STACK))
        for card, worth in cards
    )
    return EventOrder("", changes, visible_to=())


def _read_play(kind: Any, fields: Fields, names: Names) -> orders.Play:
    arguments: tuple[Any, ...] = ()
    match kind:
        case orders.Reinforcement:
            arguments = (max(1, names.card_in(fields.get("CardInstanceID"))[1]),)
        case orders.Airlift:
            force = read_force(fields.get("Armies"), "the armies of an airlift", names)
            ends = _id(fields, "FromTerritoryID"), _id(fields, "ToTerritoryID")
            arguments = (*ends, force.armies, force.commander, tuple(u.id for u in force.units))
        case orders.Gift:
            arguments = _id(fields, "TerritoryID"), names.owner_of(fields.get("GiftTo"))
        case orders.Diplomacy:
            arguments = (
                (names.owner_of(fields.get("PlayerOne")), names.owner_of(fields.get("PlayerTwo"))),
            )
        case orders.Spy | orders.Sanctions:
            arguments = (names.owner_of(fields.get(TARGET_FIELDS[kind])),)
        case _ if kind in TARGET_FIELDS:
            arguments = (_id(fields, TARGET_FIELDS[kind]),)
    play: orders.Play = kind(*arguments)
    return play
