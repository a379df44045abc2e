"""What allies see through each other's eyes."""

from collections import defaultdict
from collections.abc import Iterator

from warlog_games.conquest.fog_mods import FogLevel
from warlog_games.conquest.modding import FogMod, GameReader, LiftFog
from warlog_games.conquest.mods.advanced_diplomacy.desk import Desk
from warlog_games.conquest.settings import Fog

_PREFIX = "advanced-diplomacy "
_PRIORITY = -1_000
"""Low, so that the fog of any other mod also hides from allies."""
_NEIGHBOURS_SHOW: dict[Fog, FogLevel] = {
    "light": "visible",
    "normal": "visible",
    "heavy": "owner_only",
}
"""In the other fogs, a neighbour shows no more than a territory far away."""


def sight_changes(desk: Desk) -> list[FogMod | LiftFog]:
    """What brings the game's fog in line with the alliances and borders of the moment."""
    laid = {fog.id: fog for fog in desk.game.fog_mods if fog.id.startswith(_PREFIX)}
    wanted = {fog.id: fog for fog in _shared(desk)}
    lifted = [LiftFog(fog_id) for fog_id in laid if fog_id not in wanted]
    return [*lifted, *(fog for fog in wanted.values() if fog != laid.get(fog.id))]


def _shared(desk: Desk) -> Iterator[FogMod]:
    game, extent = desk.game, desk.settings.allies_see
    if not desk.affairs.alliances or extent == "nothing":
        return
    level = _NEIGHBOURS_SHOW.get(game.settings.fog) if extent == "surroundings" else None
    beside = _territories_beside(game) if level else {}
    for seat in game.playing:
        if allies := tuple(desk.affairs.allies_of(seat)):
            yield FogMod(f"{_PREFIX}land {seat}", "visible", _PRIORITY, land_of=seat, seats=allies)
            if level and seat in beside:
                lands = tuple(sorted(beside[seat]))
                yield FogMod(f"{_PREFIX}border {seat}", level, _PRIORITY - 1, lands, seats=allies)


def _territories_beside(game: GameReader) -> dict[int, set[int]]:
    """By owner. Sight crosses a one-way border in both directions."""
    beside: defaultdict[int, set[int]] = defaultdict(set)
    for land in game.territories:
        for near in game.neighbours(land):
            if game.owner(land) != game.owner(near):
                beside[game.owner(land)].add(near)
                beside[game.owner(near)].add(land)
    return beside
