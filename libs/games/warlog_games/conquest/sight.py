"""Who sees what through the fog. Views and events both ask here."""

from collections.abc import Iterable
from enum import IntEnum
from itertools import chain, compress

from warlog_engine import Seat, Viewer
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.events import EVERYONE, NOBODY, Audience
from warlog_games.conquest.fog_cover import FogCover
from warlog_games.conquest.fog_mods import OVER_CARDS, OVER_OWN_LAND, OVER_UNITS, FogLevel, FogMod
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.orders import (
    CustomPlay,
    Diplomacy,
    Play,
    Reconnaissance,
    Sanctions,
    Spy,
    Surveillance,
    TimedPlay,
)
from warlog_games.conquest.settings import Fog, Settings
from warlog_games.conquest.sides import Sides
from warlog_games.conquest.state import PICKS_ROUND, Owner, State
from warlog_games.conquest.surroundings import Surroundings
from warlog_games.conquest.units import Unit


class Detail(IntEnum):
    NOTHING = 0
    OWNER = 1
    ALL = 2


_ADJACENT_AND_FAR: dict[Fog, tuple[Detail, Detail]] = {
    "none": (Detail.ALL, Detail.ALL),
    "light": (Detail.ALL, Detail.OWNER),
    "dense": (Detail.OWNER, Detail.OWNER),
    "normal": (Detail.ALL, Detail.NOTHING),
    "heavy": (Detail.OWNER, Detail.NOTHING),
    "complete": (Detail.NOTHING, Detail.NOTHING),
}
_SHOWN_AT: dict[FogLevel, Detail] = {
    "visible": Detail.ALL,
    "owner_only": Detail.OWNER,
    "fogged": Detail.NOTHING,
}
_UNKNOWN_OWNER = -1
_OWNER, _ALL = Detail.OWNER, Detail.ALL
"""Looking a member up in its class is slow."""


def includes(audience: Audience, viewer: Viewer) -> bool:
    return viewer.sees_all or bool(audience >> (viewer.seat or 0) & 1)


class Sight:
    """Right at any moment of a turn, provided that owners change by `Game.set_owner`."""

    def __init__(self, atlas: Atlas, settings: Settings, sides: Sides, state: State) -> None:
        self._atlas = atlas
        self._state = state
        self._owners = state.owners
        self._units = state.units
        self._fog_mods = state.fog_mods
        self.cover = FogCover(state.fog_mods)
        self._sides = sides.audience
        self._plays_are_public = not settings.hide_card_plays
        self._adjacent, self._far = _ADJACENT_AND_FAR[settings.fog]
        self._watching_owner = list(sides.audience)
        self._watching_place: dict[int, Audience] = {}
        self._watching_by_play: dict[TimedPlay, Audience] = {}
        self.surroundings = Surroundings(atlas.places_beside, state.owners)
        for card in state.active_cards:
            if not isinstance(card.play, CustomPlay):
                self._add_watchers(card.seat, card.play)
        for play, watchers in self._watching_by_play.items():
            self._show(play, watchers)

    def reveal(self, seat: Seat, play: TimedPlay) -> None:
        if self._add_watchers(seat, play):
            self._show(play, self._sides[seat])

    def of_armies(self, territory: TerritoryId) -> Audience:
        return self._seeing(territory, _ALL)

    def of_owner(self, territory: TerritoryId) -> Audience:
        return self._seeing(territory, _OWNER)

    def of_board(self, viewer: Viewer, is_layout: bool) -> list[Detail]:
        """What the viewer sees of each territory, in the map's order."""
        ids, bit = self._atlas.ids, 1 << (viewer.seat or 0)
        if viewer.sees_all:
            return [_ALL] * len(ids)
        seeing = self.of_layout if is_layout else self._seeing
        details = [_ALL] * len(ids) if is_layout else self._unamended_board(bit)
        amended = ids if self._fog_mods else self._units
        for land in amended:
            seen = (detail for detail in (_ALL, _OWNER) if seeing(land, detail) & bit)
            details[self._atlas.place[land]] = next(seen, Detail.NOTHING)
        return details

    def of_layout(self, territory: TerritoryId, detail: Detail) -> Audience:
        """During the picks, when only mods hide anything."""
        return self._amended(EVERYONE, territory, self._owner(territory), detail)

    def of_deed(self, seat: Seat, territory: TerritoryId) -> Audience:
        """A side sees what its armies do in any fog but one that would hide its own land."""
        side = self._sides[seat]
        if self._fog_mods:
            for viewers, fog in self.cover.deciding(territory, self._owner(territory)):
                if fog.priority >= OVER_OWN_LAND:
                    side &= ~viewers
        return side | self._seeing(territory, _ALL)

    def once_held_by(
        self, owner: Owner, territory: TerritoryId, arriving: Iterable[Unit] = ()
    ) -> Audience:
        """Who will see the territory's armies on account of its new owner and units."""
        watchers = self._watching_owner[owner]
        if self._fog_mods or arriving:
            return self._amended(watchers, territory, owner, Detail.ALL, arriving)
        return watchers

    def of_all_owners(self) -> Audience:
        return ~self.cover.hindered.owners if self._far >= Detail.OWNER else NOBODY

    def of_holdings(self, seat: Seat) -> Audience:
        """Who is sure to see everything on all of the seat's land."""
        hindered = self.cover.hindered
        public = ~hindered.armies if self._far == Detail.ALL else NOBODY
        return public | self._sides[seat] & ~hindered.own_land

    def of_wealth(self, seat: Seat) -> Audience:
        """Income and gold follow from the land, but a seat cannot play without knowing its own."""
        return 1 << seat | self.of_holdings(seat)

    def fog_felt(self, territory: TerritoryId, viewer: Viewer, seen: Detail) -> FogMod | None:
        """The mod that shows the viewer more or less of the territory than the game's fog would."""
        # Which mods cover it as somebody's land would name an owner that is hidden.
        owner = self._owner(territory) if seen else _UNKNOWN_OWNER
        for viewers, fog in self.cover.deciding(territory, owner):
            if includes(viewers, viewer) and _SHOWN_AT[fog.level] == seen:
                return fog if seen != self._unaided(territory, viewer) else None
        return None

    def of_play(self, seat: Seat, play: Play) -> Audience:
        if self._plays_are_public:
            return EVERYONE
        match play:
            case Diplomacy(seats=(one, other)):
                return self._sides[seat] | self._sides[one] | self._sides[other]
            case Sanctions(seat=target):
                return self._sides[seat] | self._sides[target]
        return self._sides[seat]

    def _add_watchers(self, seat: Seat, play: TimedPlay) -> bool:
        """Whether any is new. Showing a large bonus again for each like card would be slow."""
        before = self._watching_by_play.get(play, NOBODY)
        self._watching_by_play[play] = after = before | self._sides[seat]
        return after != before

    def _show(self, play: TimedPlay, watchers: Audience) -> None:
        match play:
            case Spy(seat=owner):
                self._watching_owner[owner] |= watchers
            case Reconnaissance(territory=territory):
                place = self._atlas.place[territory]
                self._watch((place, *self._atlas.places_beside[place]), watchers)
            case Surveillance(bonus=bonus):
                self._watch(self._atlas.bonus_places[bonus], watchers)

    def _watch(self, places: Iterable[int], watchers: Audience) -> None:
        for place in places:
            self._watching_place[place] = self._watching_place.get(place, 0) | watchers

    def _owner(self, territory: TerritoryId) -> Owner:
        return self._owners[self._atlas.place[territory]]

    def _seeing(self, territory: TerritoryId, detail: Detail) -> Audience:
        if self._far >= detail:
            return self.of_layout(territory, detail) if self._fog_mods else EVERYONE
        place = self._atlas.place[territory]
        audience = self._watching_owner[self._owners[place]]
        if self._watching_place:
            audience |= self._watching_place.get(place, NOBODY)
        if self._adjacent >= detail:
            audience |= self.surroundings.audience_around(place, self._sides)
        if self._fog_mods or self._units:
            return self._amended(audience, territory, self._owners[place], detail)
        return audience

    def _unamended_board(self, bit: Audience) -> list[Detail]:
        """As `_seeing` would have it without mods and units, for all territories at once."""
        owners, adjacent = self._owners, self._adjacent
        details = [self._far] * len(owners)
        is_ally = [audience & bit for audience in self._sides]
        is_watched = [audience & bit for audience in self._watching_owner]
        beside_allies = compress(self._atlas.places_beside, map(is_ally.__getitem__, owners))
        for place in chain.from_iterable(beside_allies):
            details[place] = adjacent
        for place in compress(range(len(owners)), map(is_watched.__getitem__, owners)):
            details[place] = _ALL
        for place, watchers in self._watching_place.items():
            if watchers & bit:
                details[place] = _ALL
        return details

    def _amended(
        self,
        audience: Audience,
        territory: TerritoryId,
        owner: Owner,
        detail: Detail,
        arriving: Iterable[Unit] = (),
    ) -> Audience:
        units = *self._units.get(territory, ()), *arriving
        is_revealed = any(unit.visible_to_all for unit in units)
        if is_revealed:
            audience = EVERYONE
        for viewers, fog in self.cover.deciding(territory, owner):
            if _SHOWN_AT[fog.level] >= detail:
                audience |= viewers
            elif not is_revealed or fog.priority >= OVER_UNITS:
                audience &= ~viewers | self._seeing_through(fog, territory, owner)
        return audience

    def _seeing_through(self, fog: FogMod, territory: TerritoryId, owner: Owner) -> Audience:
        if fog.priority < OVER_CARDS:
            place = self._atlas.place[territory]
            return self._watching_owner[owner] | self._watching_place.get(place, NOBODY)
        return self._sides[owner] if fog.priority < OVER_OWN_LAND else NOBODY

    def _unaided(self, territory: TerritoryId, viewer: Viewer) -> Detail:
        """What the viewer would see without cards and mods, from the land that it knows of."""
        if self._state.round == PICKS_ROUND:
            return Detail.ALL
        may_be_blind = includes(self.cover.hindered.own_land, viewer)

        def is_known_ally(owner: Owner) -> bool:
            return owner == viewer.seat if may_be_blind else includes(self._sides[owner], viewer)

        place = self._atlas.place[territory]
        if is_known_ally(self._owners[place]):
            return Detail.ALL
        is_beside = any(map(is_known_ally, self.surroundings.owners_around(place)))
        return self._adjacent if is_beside else self._far
