"""The orders in a turn of a GameFeed export."""

from collections.abc import Callable, Iterator

from warlog_engine import Seat
from warlog_games.conquest import orders
from warlog_games.conquest.combat import Force
from warlog_games.conquest.maps.findings import EntryError
from warlog_games.conquest.maps.formats.json_node import Node
from warlog_games.conquest.maps.plain_text import quoted
from warlog_games.conquest.settings import CARD_KINDS
from warlog_games.conquest.warzone import scalars
from warlog_games.conquest.warzone.feed_players import FATES, Players
from warlog_games.conquest.warzone.recording import Entry, Left, Ran, Received, Result, Spent
from warlog_games.conquest.warzone.scalars import flag, whole

_PLAY = "gameorderplaycard"
_MODES: dict[str, orders.MoveMode] = {
    "AttackTransfer": "attack_or_transfer",
    "Attack": "attack_only",
    "Transfer": "transfer_only",
}


def read_entries(order: Node, players: Players) -> Iterator[Entry]:
    kind = scalars.spelling(order["type"])
    if kind == "activecardworeoff":
        return
    seat = players.seat(order["playerID"])
    match kind:
        case "gameorderdeploy":
            yield Ran(seat, orders.Deploy(order["deployOn"].identifier(), whole(order["armies"])))
        case "gameorderattacktransfer":
            yield _move(seat, order)
        case "gameorderreceivecard":
            yield from (_received(seat, card) for card in order.items_of("cardsMadeWhole"))
        case "gameorderstatetransition":
            state = scalars.word(order["newState"], FATES)
            if state != "won" and state != "voted":
                yield Left(seat, state)
        case "gameorderdiscard" | "gameorderplaycardreinforcement":
            yield Spent(seat, _card_id(order), is_discard=not kind.startswith(_PLAY))
        case _:
            yield Ran(seat, _play(kind.removeprefix(_PLAY), order, players), card=_card_id(order))


def read_force(node: Node) -> Force:
    """Such as `5`, or `5|cmdr,<id>,<owner>,` with a commander."""
    if not isinstance(node.value, str):
        return Force(whole(node))
    armies, *units = node.value.strip().rstrip("|").split("|")
    if len(units) > 1 or not all(unit.strip().lower().startswith("cmdr") for unit in units):
        message = f"Warlog knows no special unit but a single commander: {quoted(node.value)}"
        raise EntryError("unsupported", message, node.path)
    return Force(whole(Node(armies, node.path)), bool(units))


def _move(seat: Seat, order: Node) -> Ran:
    asked, mode = read_force(order["numArmies"]), order.get("attackTransfer")
    by_percent = _is_set(order, "byPercent")
    move = orders.Move(
        source=order["from"].identifier(),
        target=order["to"].identifier(),
        armies=0 if by_percent else asked.armies,
        percent=asked.armies or None if by_percent else None,
        commander=asked.commander,
        mode=scalars.word(mode, _MODES) if mode else "attack_or_transfer",
        attack_teammates=_is_set(order, "attackTeammates"),
    )
    figures = order["result"]
    result = Result(
        sent=read_force(figures["armies"]),
        is_attack=flag(figures["isAttack"]),
        succeeded=flag(figures["isSuccessful"]),
        attackers_killed=read_force(figures["attackingArmiesKilled"]),
        defenders_killed=read_force(figures["defendingArmiesKilled"]),
    )
    return Ran(seat, move, result, (_luck(figures, "offenseLuck"), _luck(figures, "defenseLuck")))


def _play(card: str, order: Node, players: Players) -> orders.Play:
    def place(key: str) -> int:
        return order[key].identifier()

    def seat(key: str) -> Seat:
        return players.seat(order[key])

    def airlift() -> orders.Airlift:
        force = read_force(order["armiesToAirlift"])
        return orders.Airlift(place("from"), place("to"), force.armies, force.commander)

    plays: dict[str, Callable[[], orders.Play]] = {
        "abandon": lambda: orders.EmergencyBlockade(place("targetTerritoryID")),
        "emergencyblockade": lambda: orders.EmergencyBlockade(place("targetTerritoryID")),
        "blockade": lambda: orders.Blockade(place("targetTerritoryID")),
        "bomb": lambda: orders.Bomb(place("targetTerritoryID")),
        "airlift": airlift,
        "gift": lambda: orders.Gift(place("territoryID"), seat("giftTo")),
        "diplomacy": lambda: orders.Diplomacy((seat("playerOne"), seat("playerTwo"))),
        "sanctions": lambda: orders.Sanctions(seat("sanctionedPlayerID")),
        "spy": lambda: orders.Spy(players.owner(order["targetPlayerID"])),
        "reconnaissance": lambda: orders.Reconnaissance(place("targetTerritory")),
        "surveillance": lambda: orders.Surveillance(place("targetBonus")),
        "orderpriority": orders.OrderPriority,
        "orderdelay": orders.OrderDelay,
    }
    if card == "fogged":
        message = "fog hides which card was played: export the game once it is over"
        raise EntryError("fogged", message, order.path)
    if card not in plays:
        raise _unknown_type(order)
    return plays[card]()


def _received(seat: Seat, card: Node) -> Received:
    # Our kinds are listed in the order of Warzone's ids.
    kind = CARD_KINDS[whole(card["cardID"], 1, len(CARD_KINDS)) - 1]
    armies = card.get("armies")
    return Received(seat, _card_id(card), kind, whole(armies) if armies else None)


def _card_id(node: Node) -> str:
    return scalars.spelling(node["cardInstanceID"])


def _is_set(order: Node, key: str) -> bool:
    return order.has(key) and flag(order[key])


def _luck(figures: Node, key: str) -> float:
    luck = figures.get(key)
    return 0 if luck is None or scalars.is_off(luck) else float(scalars.fraction(luck))


def _unknown_type(order: Node) -> EntryError:
    message = f"Warlog does not know orders of the type {quoted(order.text_of('type'))}"
    return EntryError("unsupported", message, order["type"].path)
