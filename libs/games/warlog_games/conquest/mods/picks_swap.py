"""Picks Swap: each of two players picks for the other."""

from collections.abc import Iterable

from msgspec.structs import replace

from warlog_engine import Example, Fault, Mod, ModSettings, Seat
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.modding import (
    NEUTRAL,
    GameReader,
    StartGameCall,
    TerritoryChange,
    TurnStartCall,
)
from warlog_games.conquest.settings import Settings


class PicksSwap(Mod[ModSettings]):
    """After the picks, the two players exchange all their territories."""

    name = "picks-swap"
    game_type = "conquest"
    example = Example(game_settings={"manual_picks": True}, seats=2)

    @classmethod
    def check_game(
        cls, settings: ModSettings, game_map: Map, game_settings: Settings
    ) -> Iterable[Fault]:
        if game_settings.seats != 2:
            yield Fault("two_seats_only", "Picks can be swapped only in a game of two seats.")
        if not game_settings.manual_picks:
            yield Fault("no_picks", "There are no picks to swap. Set manual_picks.")

    def on_start_game(self, call: StartGameCall) -> None:
        game = call.game
        held = [land for land in game.territories if game.owner(land) != NEUTRAL]
        seats = sorted({game.owner(land) for land in held})
        if game.settings.manual_picks and len(seats) == 2:
            rival = dict(zip(seats, reversed(seats), strict=True))
            call.edit(*[_handed_over(game, land, rival) for land in held])
            self.public_data["swapped"] = True

    def on_turn_start(self, call: TurnStartCall) -> None:
        if call.game.round == 1 and not self.public_data.get("swapped"):
            call.add_event("Nothing was swapped: the game did not start from two players' picks.")


def _handed_over(game: GameReader, land: int, rival: dict[Seat, Seat]) -> TerritoryChange:
    units = [replace(unit, owner=rival.get(unit.owner, unit.owner)) for unit in game.units(land)]
    commander = game.has_commander(land) or None
    return TerritoryChange(
        land, owner=rival[game.owner(land)], commander=commander, add_units=tuple(units)
    )
