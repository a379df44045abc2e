"""The maps that need no upload."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.maps.pentagram import pentagram_map
from warlog_games.conquest.maps.world import world_map


@cache
def built_in_maps() -> Mapping[str, Map]:
    """By name. The first is the default."""
    return MappingProxyType({"world": world_map(), "pentagram": pentagram_map()})
