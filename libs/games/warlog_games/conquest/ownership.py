"""Territories that change hands, and seats that leave the game."""

from collections.abc import Iterable, Mapping

from warlog_games.conquest.events import NOBODY, Audience, OwnerChanged, SeatLeft, TerritoryChanged
from warlog_games.conquest.game import Game
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.state import NEUTRAL, Owner, Player, Status
from warlog_games.conquest.unit_moves import remove_units


def hand_over(
    game: Game, owners: Mapping[TerritoryId, Owner], witnesses: Audience = NOBODY
) -> None:
    """The territories change hands in the same instant, for the fog's purposes."""
    sight = game.sight
    saw_before = list(map(sight.of_owner, owners))
    for territory, owner in owners.items():
        game.set_owner(territory, owner)
    for (territory, owner), audience in zip(owners.items(), saw_before, strict=True):
        game.tell(OwnerChanged(territory, owner), witnesses | audience | sight.of_owner(territory))


def leave(game: Game, players: Iterable[Player], status: Status) -> None:
    """Those who leave together share a rank. Their land stays until `clear_land`."""
    left_as = 1 + max(player.left_as for player in game.state.players)
    for player in players:
        player.status, player.left_as, player.votes_to_end = status, left_as, False
        player.surrender_accepted_by = player.vacation = None
        game.tell(SeatLeft(player.seat, status))
    sides_left = game.sides_left()
    game.state.hands = [hand for hand in game.state.hands if hand.side in sides_left]


def eliminate(game: Game, players: Iterable[Player]) -> None:
    leave(game, players, "eliminated")
    clear_land(game)


def clear_land(game: Game) -> None:
    """The territories of seats that have left turn neutral, and keep their armies and units."""
    gone = {player.seat for player in game.state.players if player.status != "playing"}
    if not gone:
        return
    for seat in gone:
        game.set_commander(seat, None)
    _dismiss_commanders(game, gone)
    held = zip(game.atlas.ids, game.state.owners, strict=True)
    hand_over(game, {territory: NEUTRAL for territory, owner in held if owner in gone})


def tell_change(game: Game, territory: TerritoryId, witnesses: Audience) -> None:
    report = TerritoryChanged(
        territory,
        game.armies(territory),
        game.cities(territory),
        game.has_commander(territory),
        game.units(territory),
        game.structures(territory),
    )
    game.tell(report, witnesses)


def _dismiss_commanders(game: Game, gone: set[Owner]) -> None:
    for territory, units in sorted(game.state.units.items()):
        if ids := [unit.id for unit in units if unit.kind == "commander" and unit.owner in gone]:
            witnesses = game.sight.of_armies(territory)
            remove_units(game, territory, ids)
            tell_change(game, territory, witnesses)
