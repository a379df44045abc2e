"""What one mod calls the game's players, mods, cards, structures and phases."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from warlog_engine.scripting import Scene
from warlog_games.conquest.limits import LARGEST_PHASE_OFFSET, MOST_SEATS
from warlog_games.conquest.lua.enums import CARD_IDS, FIRST_PHASE, PHASE_STEP, STRUCTURES
from warlog_games.conquest.lua.given import whole
from warlog_games.conquest.orders import PHASES, Phase
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.state import NEUTRAL, Owner
from warlog_lua.values import HostError, members

OWN_CARD_BASE = 1_000_000
OWN_STRUCTURE_PREFIX = "c|0|"
"""A mod's form makes ids and keys before the game, and so the mod's place in it, is known."""

_PLAYER_BASE = 100
"""Scripts take an id below 50 for an AI's."""
_OTHER_CARD_BASE = 1_100_000
_CUSTOM_STRUCTURE = re.compile(r"c\|([0-9]{1,9})\|(.+)", re.DOTALL)
_INSTANCE_ID = re.compile(r"([0-9a-f]{8})(?:-[0-9a-f]{4}){3}-[0-9a-f]{6}([0-9a-f]{6})")


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


_STRUCTURE_KEYS = {snake_case(name): key for name, key in STRUCTURES.items()}
_STRUCTURE_NAMES = {key: name for name, key in _STRUCTURE_KEYS.items()}


def player_id(owner: Owner, is_bot: bool = False) -> int:
    return owner if is_bot or owner == NEUTRAL else _PLAYER_BASE + owner


def bots_in(scene: Scene) -> set[int]:
    return {each.seat for each in scene.summary.seats if each.bot}


def seats_by_id(bots: Collection[int]) -> dict[int, int]:
    return {player_id(seat, seat in bots): seat for seat in range(1, MOST_SEATS + 1)}


def phase_number(phase: Phase | None, offset: int) -> int | None:
    return None if phase is None else FIRST_PHASE + PHASES.index(phase) * PHASE_STEP + offset


def phase_of(value: int | float | None) -> tuple[Phase | None, int]:
    if value is None:
        return None, 0
    distance = int(value) - FIRST_PHASE
    at = max(0, min((distance + PHASE_STEP // 2) // PHASE_STEP, len(PHASES) - 1))
    offset = distance - at * PHASE_STEP
    return PHASES[at], max(-LARGEST_PHASE_OFFSET, min(offset, LARGEST_PHASE_OFFSET))


class Names:
    def __init__(
        self, mod: str, mods: Sequence[str], settings: Settings, bots: Collection[int] = ()
    ) -> None:
        self.mod = mod
        self.bots = bots
        self.seats_by_id = seats_by_id(bots)
        self._mod_ids = {name: at for at, name in enumerate(mods, start=1)}
        self._mods = dict(enumerate(mods, start=1))
        self._card_ids = dict(CARD_IDS)
        for at, card in enumerate(sorted(settings.cards.custom)):
            maker, _, number = card.partition("/")
            is_own = maker == mod and re.fullmatch("[1-9][0-9]{0,3}", number)
            self._card_ids[card] = OWN_CARD_BASE + int(number) if is_own else _OTHER_CARD_BASE + at
        self._cards = {card_id: card for card, card_id in self._card_ids.items()}

    def player_id(self, owner: Owner) -> int:
        return player_id(owner, owner in self.bots)

    def owner_of(self, player: Any) -> Owner:
        given = whole(player, "a player's id")
        if given != NEUTRAL and given not in self.seats_by_id:
            raise HostError(f"the game has no player {given}")
        return self.seats_by_id.get(given, NEUTRAL)

    def seats_among(self, players: Any) -> tuple[int, ...] | None:
        """Of a list that says who is concerned, where nil is everyone."""
        if players is None:
            return None
        ids = (each for each in members(players) if isinstance(each, int))
        return tuple(sorted({self.seats_by_id[each] for each in ids if each in self.seats_by_id}))

    def mod_id(self, mod: str | None) -> int | None:
        return self._mod_ids.get(mod or "")

    def mod_of(self, mod_id: Any) -> str:
        return self._mods.get(mod_id, self.mod)

    def card_id(self, card: str) -> int:
        return self._card_ids[card]

    def card_of(self, card_id: Any) -> str:
        if card_id not in self._cards:
            raise HostError(f"the game has no card {card_id}")
        return self._cards[card_id]

    def instance_id(self, card: tuple[str, int], side: int, place: int) -> str:
        """For the card at this place in a side's stack of its kind and worth."""
        kind, worth = card
        return f"{self.card_id(kind):08x}-{side:04x}-0000-0000-{place:06x}{worth:06x}"

    def card_in(self, instance_id: Any) -> tuple[str, int]:
        parts = _INSTANCE_ID.fullmatch(instance_id) if isinstance(instance_id, str) else None
        if not parts:
            raise HostError(f"{instance_id!r} is not the ID of a card instance")
        return self.card_of(int(parts[1], 16)), int(parts[2], 16)

    def structure_key(self, name: str) -> int | str:
        maker, _, image = name.partition("/")
        if image and maker == self.mod:
            return OWN_STRUCTURE_PREFIX + image
        if image and maker in self._mod_ids:
            return f"c|{self._mod_ids[maker]}|{image}"
        return _STRUCTURE_KEYS.get(name, name)

    def structure_of(self, key: Any) -> str:
        if not isinstance(key, str):
            if key not in _STRUCTURE_NAMES:
                raise HostError(f"WL.StructureType has no member {key}")
            return _STRUCTURE_NAMES[key]
        custom = _CUSTOM_STRUCTURE.fullmatch(key)
        return f"{self.mod_of(int(custom[1]))}/{custom[2]}" if custom else key
