"""A colour for each bonus, unlike those of the bonuses beside it."""

from collections import Counter

from warlog_games.conquest.maps.model import Bonus, Map, TerritoryId

NO_BONUS = "#ddd8cc"

_PALETTE = (
    "#e9c46a",
    "#8fbf88",
    "#e79a82",
    "#9fb2e0",
    "#d9a5c8",
    "#c9d17e",
    "#f0b27a",
    "#7fc4b8",
    "#bba3dc",
    "#cdb08c",
    "#f2b8b8",
    "#b3dcb0",
)


def home_bonuses(game_map: Map) -> dict[TerritoryId, Bonus]:
    """The bonus that colours each territory: its smallest that pays, else its smallest."""
    best_last = sorted(game_map.bonuses, key=lambda each: (each.value > 0, -len(each.territories)))
    return {territory: bonus for bonus in best_last for territory in bonus.territories}


def bonus_colours(game_map: Map, homes: dict[TerritoryId, Bonus]) -> dict[int, str]:
    """By bonus id, for the bonuses that colour a territory."""
    beside: dict[int, set[int]] = {bonus.id: set() for bonus in homes.values()}
    for territory in game_map.territories:
        for neighbour in territory.neighbours:
            if territory.id in homes and neighbour in homes:
                beside[homes[territory.id].id].add(homes[neighbour].id)
                beside[homes[neighbour].id].add(homes[territory.id].id)
    colours: dict[int, str] = {}
    uses: Counter[str] = Counter()
    for bonus in sorted(beside):
        near = {colours.get(other) for other in beside[bonus]}
        colours[bonus] = min(_PALETTE, key=lambda colour: (colour in near, uses[colour]))
        uses[colours[bonus]] += 1
    return colours
