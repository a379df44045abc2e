"""Making the changes that mods ask for."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from warlog_engine import Seat
from warlog_games.conquest.commerce import add_gold
from warlog_games.conquest.events import EVERYONE, Audience
from warlog_games.conquest.fog_mods import FogMod
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import change_hand
from warlog_games.conquest.hooks.effects import (
    CITY,
    CardChange,
    GoldChange,
    IncomeChange,
    LiftFog,
    TerritoryChange,
)
from warlog_games.conquest.limits import (
    LARGEST_COUNT,
    LARGEST_STACK,
    MOST_CITIES,
    MOST_INCOME_CHANGES,
    MOST_STRUCTURE_KINDS,
)
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.state import NEUTRAL, IncomeEntry, Owner
from warlog_games.conquest.unit_moves import remove_units
from warlog_games.conquest.units import Unit, as_placed


def audience_of(seat: Owner, visible_to: Iterable[Seat] | None) -> Audience:
    if visible_to is None:
        return EVERYONE
    return sum(1 << told for told in {seat, *visible_to} if told != NEUTRAL)


def change_fog(game: Game, change: FogMod | LiftFog) -> None:
    if isinstance(change, FogMod):
        game.sight.cover.lay(change)
    else:
        game.sight.cover.lift(change.id)


def change_seat(game: Game, change: GoldChange | IncomeChange | CardChange) -> None:
    if not game.is_playing(change.seat):
        return
    match change:
        case GoldChange():
            set_by = 0 if change.gold is None else change.gold - game.players[change.seat].gold
            add_gold(game, change.seat, set_by + change.add)
        case IncomeChange():
            _change_income(game, change)
        case CardChange():
            amounts = change.add_pieces, change.add_cards, change.armies
            change_hand(game, change.seat, change.card, *amounts)


def change_territory(game: Game, change: TerritoryChange, owner: Owner) -> Owner:
    """Change all but the owner, and return who that is to be. A seat that is out gets nothing."""
    territory = change.territory
    armies = game.armies(territory) if change.armies is None else change.armies
    game.set_armies(territory, _added(armies, change.add_armies, LARGEST_STACK))
    if change.cities is not None:
        game.set_cities(territory, change.cities)
    if change.structures or change.add_structures:
        _change_structures(game, change)
    if change.remove_units:
        remove_units(game, territory, change.remove_units)
    if change.add_units:
        _place_units(game, territory, change.add_units)
    if change.owner is not None:
        owner = change.owner if game.is_playing(change.owner) else NEUTRAL
    if change.commander and game.is_playing(owner):
        game.set_commander(owner, territory)
    for player in game.state.players if change.commander is False else ():
        if player.commander == territory:
            game.set_commander(player.seat, None)
    return owner


def _added(amount: int, change: int, most: int) -> int:
    return min(max(0, amount + change), max(amount, most))


def _change_income(game: Game, change: IncomeChange) -> None:
    entries = game.players[change.seat].income_changes
    for at in range(MOST_INCOME_CHANGES, len(entries)):
        if entries[at].bonus == change.bonus:
            entries[at] = replace(entries[at], add=entries[at].add + change.add)
            return
    message = change.message if len(entries) < MOST_INCOME_CHANGES else ""
    entry = IncomeEntry(change.seat, change.add, change.bonus, message, game.state.round + 1)
    entries.append(entry)


def _change_structures(game: Game, change: TerritoryChange) -> None:
    territory, before = change.territory, game.structures(change.territory)
    counts = before | {CITY: game.cities(territory)} | change.structures
    for name, add in change.add_structures.items():
        counts[name] = _added(counts.get(name, 0), add, LARGEST_COUNT)
    cities = min(counts.pop(CITY), max(game.cities(territory), MOST_CITIES))
    if cities != game.cities(territory):
        game.set_cities(territory, cities)
    # Past the limit it is the new kinds that are left out.
    kinds = sorted((name not in before, name) for name, count in counts.items() if count)
    game.set_structures(territory, {name: counts[name] for _, name in kinds[:MOST_STRUCTURE_KINDS]})


def _place_units(game: Game, territory: TerritoryId, units: Iterable[Unit]) -> None:
    wanted = {
        unit.id: as_placed(unit)
        for unit in units
        if unit.kind != "commander" or unit.owner == NEUTRAL or game.is_playing(unit.owner)
    }
    arriving = {unit.id: unit for unit in game.garrisons.admitted(wanted.values())}
    leaving: defaultdict[TerritoryId, list[str]] = defaultdict(list)
    for unit_id in arriving:
        post = game.garrisons.territory_of(unit_id)
        if post is not None and post != territory:
            leaving[post].append(unit_id)
    for post, ids in leaving.items():
        remove_units(game, post, ids)
    standing = {unit.id: unit for unit in game.units(territory)}
    game.set_units(territory, (standing | arriving).values())
