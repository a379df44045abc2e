"""Pentagram: five stars, around which armies circle one way.

A territory's id is ten times its star plus its place: 0 for the centre, 1 to 5 for the corners.
"""

from collections.abc import Iterable

from warlog_engine import Example, Fault, Mod, ModSettings
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.modding import OrderCall
from warlog_games.conquest.orders import Move
from warlog_games.conquest.settings import Settings

_POINTS = 5
_CENTRE = 0
_PLACES = range(_POINTS + 1)
_OPEN_STEPS = (1, 3)
_HELD_TO_LEAVE = 4


class Pentagram(Mod[ModSettings]):
    """On the pentagram map, moves go one way round, and leave a star only from strength."""

    name = "pentagram"
    game_type = "conquest"
    # Bots keep ordering moves that are skipped, so the few that go through must decide the game.
    example = Example(
        game_settings={
            "starts_per_seat": None,
            "offense_kill_percent": 100,
            "defense_kill_percent": 20,
            "commanders": True,
            "multi_attack": True,
        },
        map="pentagram",
        seats=2,
    )

    @classmethod
    def check_game(
        cls, settings: ModSettings, game_map: Map, game_settings: Settings
    ) -> Iterable[Fault]:
        lands = {land.id for land in game_map.territories}
        stars = {land // 10 for land in lands}
        are_in_a_ring = sorted(star % _POINTS for star in stars) == list(range(_POINTS))
        if not are_in_a_ring or lands != {land for star in stars for land in _lands_of(star)}:
            yield Fault("wrong_map", 'This mod needs the map "pentagram".')

    def on_order(self, call: OrderCall) -> None:
        if isinstance(call.order, Move) and (objection := _objection(call, call.order)):
            call.skip(objection)


def _objection(call: OrderCall, move: Move) -> str | None:
    (star, place), (next_star, next_place) = divmod(move.source, 10), divmod(move.target, 10)
    if star == next_star:
        is_open = _CENTRE in (place, next_place) or (place - next_place) % _POINTS in _OPEN_STEPS
        return None if is_open else "Armies go from a corner to the one 1 or 3 before it."
    if (next_star - star) % _POINTS not in _OPEN_STEPS:
        return "Armies go from a star to the one 1 or 3 after it."
    if sum(call.game.owner(land) == call.seat for land in _lands_of(star)) < _HELD_TO_LEAVE:
        return f"To leave a star, hold {_HELD_TO_LEAVE} of its territories."
    return None


def _lands_of(star: int) -> list[int]:
    return [10 * star + place for place in _PLACES]
