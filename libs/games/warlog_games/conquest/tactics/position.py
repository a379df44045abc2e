"""The board as one seat sees it, with guesses where fog hides it."""

from collections import Counter
from functools import cached_property
from math import ceil

from warlog_engine import Dice, Seat
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.combat import Force
from warlog_games.conquest.maps.model import Bonus, TerritoryId
from warlog_games.conquest.orders import Diplomacy
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.state import NEUTRAL
from warlog_games.conquest.tactics.forces import Forces, toughness
from warlog_games.conquest.views import Options, View

_CAUTION_PERCENT = range(20, 120)
"""The share of an enemy's income that is feared, drawn anew each turn."""


class Position:
    def __init__(
        self, atlas: Atlas, settings: Settings, view: View, options: Options, dice: Dice
    ) -> None:
        self.atlas, self.settings, self.view, self.options = atlas, settings, view, options
        self.dice = dice
        self.seat = options.seat
        self.forces = Forces(settings)
        self.seen = {land.id: land for land in view.territories}
        self.owner = {land.id: land.owner for land in view.territories}
        self.own = {source.territory: source for source in options.sources}
        # A mod's fog may hide the seat's own land from its view.
        self.owner |= dict.fromkeys(self.own, self.seat)
        playing = {player.seat: player for player in view.players if player.status == "playing"}
        team = playing[self.seat].team
        self.friends = {self.seat} | {s for s in playing if team and playing[s].team == team}
        self.opponents = [seat for seat in playing if seat not in self.friends]
        self.at_peace = self._pacts()
        self.enemies = set(self.opponents) - self.at_peace
        self.bombed: set[TerritoryId] = set()
        self._wastelands = frozenset(view.wastelands)

    @cached_property
    def sources_of(self) -> dict[TerritoryId, list[TerritoryId]]:
        """For each territory that the seat may attack, where it can do so from."""
        sources: dict[TerritoryId, list[TerritoryId]] = {}
        for source in self.options.sources:
            for target in filter(self.is_open_to_attack, source.targets):
                sources.setdefault(target, []).append(source.territory)
        return sources

    @cached_property
    def bonuses_at(self) -> dict[TerritoryId, list[Bonus]]:
        bonuses: dict[TerritoryId, list[Bonus]] = {}
        for bonus in self.atlas.bonuses.values():
            for land in bonus.territories if bonus.value else ():
                bonuses.setdefault(land, []).append(bonus)
        return bonuses

    @cached_property
    def fronts(self) -> Counter[Seat]:
        """How many of each enemy's territories are within reach."""
        owners = (self.owner[target] for target in self.sources_of)
        return Counter(owner for owner in owners if owner and owner in self.enemies)

    @cached_property
    def land_in_sight(self) -> Counter[int | None]:
        return Counter(self.owner.values())

    @cached_property
    def income(self) -> int:
        return max(1, self.options.armies)

    def is_enemy(self, land: TerritoryId) -> bool:
        return self.owner[land] in self.enemies

    def is_friendly(self, land: TerritoryId) -> bool:
        return self.owner[land] in self.friends

    def is_open_to_attack(self, land: TerritoryId) -> bool:
        owner = self.owner[land]
        is_barred = owner in self.friends or owner in self.at_peace
        return not (is_barred or self.has_extra_commander(land, of=self.friends))

    def has_extra_commander(self, land: TerritoryId, of: set[Seat]) -> bool:
        """One that a mod made, which may stand on anybody's territory."""
        return any(unit.kind == "commander" and unit.owner in of for unit in self.seen[land].units)

    def armies(self, land: TerritoryId) -> int:
        seen = self.seen[land].armies
        return self._guess(land) if seen is None else seen

    def strength(self, land: TerritoryId) -> int:
        """The damage that it takes to clear the territory as it stands."""
        return toughness(self._force(land, self.armies(land)))

    def defence(self, land: TerritoryId) -> int:
        """The strength that an attack should expect, after its owner's deploys and our bombs."""
        force = self._expected_force(land)
        return max(toughness(force), ceil(force.defense)) if force.units else force.strength

    def offence(self, land: TerritoryId) -> int:
        return ceil(self._expected_force(land).attack)

    def to_capture(self, land: TerritoryId) -> int:
        return self.forces.to_capture(self.defence(land))

    def expected_deploy(self, land: TerritoryId) -> int:
        """An enemy is taken to spread its income over the front, and to be as rich as we are."""
        owner = self.owner[land]
        if owner is None or owner not in self.enemies:
            return 0
        return self._deploys_per_front.get(owner, 0)

    def enemies_beside(self, land: TerritoryId) -> list[TerritoryId]:
        return list(filter(self.is_enemy, self.atlas.leading_to(land)))

    def threat(self, land: TerritoryId) -> int:
        """The strength that could attack it this turn: the largest stack, and half of the rest."""
        guard = self.settings.one_army_stands_guard
        stacks = [max(0, self.offence(other) - guard) for other in self.enemies_beside(land)]
        return (sum(stacks) + max(stacks, default=0)) // 2

    def _force(self, land: TerritoryId, armies: int) -> Force:
        seen = self.seen[land]
        return Force(armies, bool(seen.commander), seen.units)

    def _expected_force(self, land: TerritoryId) -> Force:
        armies = (self.armies(land) + self.expected_deploy(land)) >> (land in self.bombed)
        return self._force(land, armies)

    @cached_property
    def _deploys_per_front(self) -> dict[Seat, int]:
        incomes = {player.seat: player.income for player in self.view.players}
        return {
            seat: (incomes[seat] or self.income)
            * self.dice.choice("caution", _CAUTION_PERCENT)
            // (100 * (fronts + 1))
            for seat, fronts in self.fronts.items()
        }

    def _guess(self, land: TerritoryId) -> int:
        settings, owner = self.settings, self.owner[land]
        if owner in (NEUTRAL, None) and land in self._wastelands:
            return settings.wasteland_armies
        is_a_start = settings.distribution == "full" and not settings.scenario
        neutrals = settings.unpicked_armies if is_a_start else settings.neutral_armies
        return neutrals + self._suspicion if owner != NEUTRAL else neutrals

    @cached_property
    def _suspicion(self) -> int:
        """It varies, so that an attack which failed blindly is not simply repeated."""
        return self.dice.below("suspicion", 1 + min(self.view.round // 2, self.income))

    def _pacts(self) -> set[Seat]:
        plays = (card.play for card in self.view.active_cards)
        pacts = (play.seats for play in plays if isinstance(play, Diplomacy))
        return {seat for pact in pacts if self.seat in pact for seat in pact} - {self.seat}
