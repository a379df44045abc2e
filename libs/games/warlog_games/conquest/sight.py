"""Who sees what through the fog. Views and events both ask here."""

from collections.abc import Iterable
from enum import IntEnum

from warlog_engine import Seat, Viewer
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.events import EVERYONE, NOBODY, Audience
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.orders import (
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
from warlog_games.conquest.state import ActiveCard, Owner, State
from warlog_games.conquest.surroundings import Surroundings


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


def includes(audience: Audience, viewer: Viewer) -> bool:
    return viewer.sees_all or bool(audience >> (viewer.seat or 0) & 1)


def owners_are_public(settings: Settings) -> bool:
    return _ADJACENT_AND_FAR[settings.fog][1] >= Detail.OWNER


class Sight:
    """Right at any moment of a turn, provided that owners change by `Game.set_owner`."""

    def __init__(self, atlas: Atlas, settings: Settings, sides: Sides, state: State) -> None:
        self._atlas = atlas
        self._owners = state.owners
        self._sides = sides.audience
        self._plays_are_public = not settings.hide_card_plays
        self._adjacent, self._far = _ADJACENT_AND_FAR[settings.fog]
        self._watching_owner = list(sides.audience)
        self._watching_place: dict[int, Audience] = {}
        self._watching_by_play: dict[TimedPlay, Audience] = {}
        self.surroundings = Surroundings(atlas.places_beside, state.owners)
        for card in state.active_cards:
            self._add_watchers(card)
        for play, watchers in self._watching_by_play.items():
            self._show(play, watchers)

    def reveal(self, card: ActiveCard) -> None:
        if self._add_watchers(card):
            self._show(card.play, self._sides[card.seat])

    def of_armies(self, territory: TerritoryId) -> Audience:
        return self._seeing(territory, Detail.ALL)

    def of_owner(self, territory: TerritoryId) -> Audience:
        return self._seeing(territory, Detail.OWNER)

    def of_land_owned_by(self, owner: Owner) -> Audience:
        return self._watching_owner[owner]

    def of_play(self, seat: Seat, play: Play) -> Audience:
        if self._plays_are_public:
            return EVERYONE
        match play:
            case Diplomacy(seats=(one, other)):
                return self._sides[seat] | self._sides[one] | self._sides[other]
            case Sanctions(seat=target):
                return self._sides[seat] | self._sides[target]
        return self._sides[seat]

    def _add_watchers(self, card: ActiveCard) -> bool:
        """Whether any is new. Showing a large bonus again for each like card would be slow."""
        before = self._watching_by_play.get(card.play, NOBODY)
        self._watching_by_play[card.play] = after = before | self._sides[card.seat]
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

    def _seeing(self, territory: TerritoryId, detail: Detail) -> Audience:
        if self._far >= detail:
            return EVERYONE
        place, owners, sides = self._atlas.place[territory], self._owners, self._sides
        audience = self._watching_owner[owners[place]] | self._watching_place.get(place, 0)
        if self._adjacent >= detail:
            for owner in self.surroundings.owners_around(place):
                audience |= sides[owner]
        return audience
