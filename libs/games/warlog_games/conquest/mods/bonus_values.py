"""What the mods that change the values of bonuses share."""

from collections import Counter
from collections.abc import Iterator

from warlog_engine import Fault
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.modding import CreatedCall
from warlog_games.conquest.settings import Settings

LARGEST_VALUE = 1_000


def clamped(value: int) -> int:
    return max(-LARGEST_VALUE, min(value, LARGEST_VALUE))


def values_set(call: CreatedCall) -> dict[int, int]:
    """By the host or by an earlier mod, in place of the map's."""
    return {each.bonus: each.value for each in call.settings.bonus_values}


def overlap_faults(field: str, game_map: Map, game_settings: Settings) -> Iterator[Fault]:
    """For a switch with which a bonus that pays nothing may come to pay."""
    if not game_settings.local_deployments:
        return
    homes = Counter(land for bonus in game_map.bonuses for land in bonus.territories)
    if any(count > 1 for count in homes.values()):
        message = "This could make overlapping bonuses pay, which local deployments rule out."
        yield Fault("overlapping_bonuses", message, field=field)
