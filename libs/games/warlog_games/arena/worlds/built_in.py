"""The worlds that need no upload."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from warlog_games.arena.worlds.model import World
from warlog_games.arena.worlds.reading import read_world

_NAMES = ("courtyard", "bastions")


@cache
def built_in_worlds() -> Mapping[str, World]:
    """By name. The first is the default."""
    texts = {name: (files(__package__) / f"{name}.bzw").read_text("utf-8") for name in _NAMES}
    return MappingProxyType({name: read_world(text.encode()).map for name, text in texts.items()})
