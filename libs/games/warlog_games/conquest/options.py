"""What a seat may legally order."""

from warlog_engine import Seat
from warlog_games.conquest.acting import open_actions
from warlog_games.conquest.card_checks import gift_receivers, spy_targets
from warlog_games.conquest.commerce import armies_for, price_of_cities
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import Commitments, cards_open_to, cards_to_use
from warlog_games.conquest.income import Income, income
from warlog_games.conquest.knowledge import Knowledge
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.orders import MoveMode
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.views import CardOption, Options, SourceOption


def options(game: Game, seat: Seat, others: Commitments) -> Options:
    settings, known = game.settings, Knowledge(game, seat)
    stage = game.stage if game.is_playing(seat) else "over"
    gives_orders = stage == "orders"
    own = game.territories_of(seat) if gives_orders else []
    armies = _armies(game, seat) if gives_orders else Income(0)
    cards = cards_open_to(game, seat, others)
    usable = sorted(cards.items()) if gives_orders else []
    return Options(
        seat=seat,
        phase=stage,
        pickable=tuple(game.state.pickable) if stage == "picks" else (),
        starts=_starts(game) if stage == "picks" else 0,
        armies=armies.total,
        local_armies=armies.local,
        gold=game.players[seat].gold if settings.commerce else None,
        sources=_sources(known, own),
        move_modes=_move_modes(settings),
        percentages=settings.allow_percentages,
        multi_attack=settings.multi_attack,
        cards=tuple(_card_option(known, own, *card, count) for card, count in usable),
        cards_to_use=cards_to_use(game, seat, cards, others) if gives_orders else 0,
        actions=open_actions(game, seat),
    )


def _armies(game: Game, seat: Seat) -> Income:
    commerce = game.settings.commerce
    return Income(armies_for(game.players[seat].gold, commerce)) if commerce else income(game, seat)


def _starts(game: Game) -> int:
    share = -(-len(game.state.pickable) // len(game.playing()))
    return min(share, game.settings.starts_per_seat or share)


def _sources(known: Knowledge, own: list[TerritoryId]) -> tuple[SourceOption, ...]:
    game, hidden = known.game, known.hidden_own_land
    commerce, guard = game.settings.commerce, game.settings.one_army_stands_guard
    commander, owned = game.players[known.seat].commander, known.cities_owned()

    def city_price(territory: TerritoryId) -> int | None:
        if not commerce or commerce.city_price is None:
            return None
        return price_of_cities(1, known.cities(territory), owned, commerce)

    return tuple(
        SourceOption(
            territory=territory,
            movable=0 if territory in hidden else max(0, game.armies(territory) - guard),
            commander=territory == commander and territory not in hidden,
            targets=game.atlas.neighbours[territory],
            city_price=city_price(territory),
            units=known.units(territory),
        )
        for territory in own
    )


def _move_modes(settings: Settings) -> tuple[MoveMode, ...]:
    allowed: dict[MoveMode, bool] = {
        "attack_or_transfer": True,
        "attack_only": settings.allow_attack_only,
        "transfer_only": settings.allow_transfer_only,
    }
    return tuple(mode for mode, is_allowed in allowed.items() if is_allowed)


def _card_option(
    known: Knowledge, own: list[TerritoryId], kind: str, worth: int, count: int
) -> CardOption:
    game, seat = known.game, known.seat
    friendly = filter(known.is_friendly, game.atlas.ids)
    return CardOption(
        card=kind,
        armies=worth,
        count=count,
        territories=tuple(_card_territories(known, own, kind)),
        destinations=tuple(friendly) if kind == "airlift" else (),
        seats=tuple(_card_seats(game, seat, kind)),
        bonuses=tuple(game.atlas.bonuses) if kind == "surveillance" else (),
    )


def _card_territories(known: Knowledge, own: list[TerritoryId], kind: str) -> list[TerritoryId]:
    atlas = known.game.atlas
    match kind:
        case "airlift":
            return own
        case "blockade" | "emergency_blockade":
            return [territory for territory in own if not known.has_commander(territory)]
        case "gift":
            return [territory for territory in own if _can_be_gifted(known, territory)]
        case "reconnaissance":
            return list(atlas.ids)
        case "bomb":
            in_reach = {target for source in own for target in atlas.neighbours[source]}
            return sorted(land for land in in_reach if not known.is_friendly(land))
    return []


def _can_be_gifted(known: Knowledge, territory: TerritoryId) -> bool:
    units_can = all(unit.can_be_gifted for unit in known.units(territory))
    return units_can and not known.has_commander(territory)


def _card_seats(game: Game, seat: Seat, kind: str) -> list[Seat]:
    match kind:
        case "spy":
            return spy_targets(game, seat)
        case "gift":
            return gift_receivers(game, seat)
        case "diplomacy" | "sanctions":
            return [player.seat for player in game.playing()]
    return []
