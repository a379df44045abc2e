"""Making the changes that mods ask for."""

from collections.abc import Iterable

from warlog_engine import Seat
from warlog_games.conquest.commerce import add_gold
from warlog_games.conquest.events import (
    EVERYONE,
    Announced,
    Audience,
    CommanderKilled,
    TerritoryChanged,
)
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import change_hand
from warlog_games.conquest.hooks.effects import (
    CardChange,
    EventOrder,
    GoldChange,
    IncomeChange,
    TerritoryChange,
)
from warlog_games.conquest.limits import LARGEST_STACK
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.state import NEUTRAL, Owner
from warlog_games.conquest.turn import Turn


def audience_of(seat: Owner, visible_to: Iterable[Seat] | None) -> Audience:
    if visible_to is None:
        return EVERYONE
    return sum(1 << told for told in {seat, *visible_to} if told != NEUTRAL)


def change_seat(game: Game, change: GoldChange | IncomeChange | CardChange) -> None:
    if not game.is_playing(change.seat):
        return
    match change:
        case GoldChange():
            add_gold(game, change.seat, change.add)
        case IncomeChange():
            game.players[change.seat].income_change += change.add
        case CardChange():
            amounts = change.add_pieces, change.add_cards, change.armies
            change_hand(game, change.seat, change.card, *amounts)


def change_territory(game: Game, change: TerritoryChange, owner: Owner) -> Owner:
    """Change all but the owner, and return who that is to be. A seat that is out gets nothing."""
    territory = change.territory
    armies = game.armies(territory) if change.armies is None else change.armies
    game.set_armies(territory, min(max(0, armies + change.add_armies), max(armies, LARGEST_STACK)))
    if change.cities is not None:
        game.set_cities(territory, change.cities)
    if change.owner is not None:
        owner = change.owner if game.is_playing(change.owner) else NEUTRAL
    if change.commander and owner != NEUTRAL:
        game.players[owner].commander = territory
    return owner


def run_event(turn: Turn, mod: str, seat: Owner, event: EventOrder) -> None:
    game = turn.game
    edits = [change for change in event.changes if isinstance(change, TerritoryChange)]
    saw_before = {edit.territory: game.sight.of_armies(edit.territory) for edit in edits}
    first_event = len(game.events)
    _change_territories(turn, edits)

    audience = audience_of(seat, event.visible_to)
    for land, saw in saw_before.items():
        witnesses = saw | game.sight.of_armies(land)
        report = TerritoryChanged(
            land, game.armies(land), game.cities(land), game.has_commander(land)
        )
        game.tell(report, witnesses)
        audience |= witnesses
    for change in event.changes:
        if not isinstance(change, TerritoryChange):
            change_seat(game, change)
    if event.message:
        # The message goes before what it explains, but its audience is only known now.
        game.tell(Announced(mod, seat, event.message), audience)
        game.events.insert(first_event, game.events.pop())
    turn.eliminate_fallen()


def _change_territories(turn: Turn, edits: list[TerritoryChange]) -> None:
    if not edits:
        return
    game = turn.game
    owners: dict[TerritoryId, Owner] = {}
    for edit in edits:
        land = edit.territory
        owners[land] = change_territory(game, edit, owners.get(land, game.owner(land)))
        turn.spent[land] = min(turn.spent[land], game.armies(land))
    for player in game.playing():
        land_held = player.commander
        if land_held is not None and owners.get(land_held, player.seat) != player.seat:
            game.tell(CommanderKilled(player.seat), game.sight.of_armies(land_held))
            turn.kill_commander(player.seat)
    turn.hand_over({land: owner for land, owner in owners.items() if owner != game.owner(land)})
