"""A position as scripts get it: the parts of a standing, and the incomes on it."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from warlog_engine import Seat
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.combat import Force
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import hand_of
from warlog_games.conquest.hooks.effects import CITY
from warlog_games.conquest.income import income
from warlog_games.conquest.lua.changes import fog_object, income_object
from warlog_games.conquest.lua.enums import GOLD, TERRITORY_FOG, Nobody
from warlog_games.conquest.lua.forces import armies_object
from warlog_games.conquest.lua.names import Names
from warlog_games.conquest.lua.order_objects import OrderObjects, instance_object
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.sides import Sides
from warlog_games.conquest.state import NEUTRAL, Hand, Player, State
from warlog_games.conquest.views import View
from warlog_lua.values import Object, Source, as_key

MOST_CARDS_LISTED = 1_000
"""Of one kind in one hand."""

_FOGGED_ARMIES = Object("Armies", {"NumArmies": 0, "SpecialUnits": (), "is_fogged": True})


class Board:
    """With a `view`, the game holds only what that shows, and the rest is served as fog."""

    def __init__(self, game: Game, names: Names, view: View | None = None) -> None:
        self.game = game
        self.names = names
        self._view = view

    @classmethod
    def seen_in(cls, view: View, atlas: Atlas, settings: Settings, names: Names) -> "Board":
        sides = Sides(settings)
        return cls(Game(atlas, settings, sides, _state_in(view, sides)), names, view)

    def at(self, state: State) -> "Board":
        game = self.game
        return Board(Game(game.atlas, game.settings, game.sides, state), self.names)

    def part(self, name: str, writable: bool) -> Any:
        game, names = self.game, self.names
        match name:
            case "Territories":
                return self.territories(game.atlas.ids, writable)
            case "Cards":
                return {
                    names.player_id(seat): self._hand(seat, writable) for seat in self._holders()
                }
            case "Resources":
                return {
                    names.player_id(seat): {GOLD: gold} for seat, gold in self._purses().items()
                }
            case "ActiveCards":
                return self._active_cards()
            case "IncomeMods":
                coming = (each for player in game.playing() for each in player.income_changes)
                return [income_object(each, names) for each in (*game.paid_income_changes, *coming)]
        return {
            as_key(key): fog_object(fog, game, names) for key, fog in game.state.fog_mods.items()
        }

    def territories(
        self, lands: Iterable[TerritoryId], writable: bool = False
    ) -> tuple[Source, list[Object]]:
        """The id, owner and armies of each that holds nothing else, and the others as objects."""
        state, place = self.game.state, self.game.atlas.place
        special = {player.commander for player in state.players}
        players = {owner: self.names.player_id(owner) for owner in (NEUTRAL, *self.game.players)}
        plain, whole = [], []
        for land in lands:
            at = place[land]
            is_built_on = land in state.structures or (state.cities and state.cities[at])
            is_special = land in special or land in state.units or land in self._pickable
            if self._view or is_built_on or is_special:
                whole.append(self._territory(land, writable))
            else:
                plain.append(f"{land},{players[state.owners[at]]},{state.armies[at]}")
        return Source(f"{{{','.join(plain)}}}"), whole

    def _territory(self, land: TerritoryId, writable: bool) -> Object:
        game, names, owner = self.game, self.names, self.game.owner(land)
        seen = self._view.territories[game.atlas.place[land]] if self._view else None
        player = names.player_id(owner)
        if owner == NEUTRAL and land in self._pickable:
            player = Nobody.AvailableForDistribution.value
        if seen and seen.armies is None:
            level = "Fogged" if seen.owner is None else "OwnerOnly"
            player = Nobody.Fog.value if seen.owner is None and not player else player
            fields: dict[str, Any] = {"NumArmies": _FOGGED_ARMIES}
        else:
            level = "You" if self._view and owner == self._view.seat else "Visible"
            force = Force(game.armies(land), game.has_commander(land), game.units(land))
            built = {names.structure_key(name): n for name, n in self.structures(land).items()}
            fields = {"NumArmies": armies_object(force, owner, names), "Structures": built or None}
        fields |= {"ID": land, "OwnerPlayerID": player, "FogLevel": TERRITORY_FOG[level]}
        return Object("TerritoryStanding", fields, writable)

    def structures(self, land: TerritoryId) -> dict[str, int]:
        cities = self.game.cities(land)
        return ({CITY: cities} if cities else {}) | self.game.structures(land)

    def income(
        self, seat: Seat, from_cards: int, bypasses_cap: bool, ignores_sanctions: bool
    ) -> Object:
        game = self.game
        state = replace(game.state, active_cards=[]) if ignores_sanctions else game.state
        uncapped = replace(game.settings, army_cap_percent=None)
        total, local = unlimited = income(Game(game.atlas, uncapped, game.sides, state), seat)
        if game.settings.army_cap_percent and not bypasses_cap:
            total, local = income(Game(game.atlas, game.settings, game.sides, state), seat)
        fields = {
            "Total": total + from_cards,
            "FreeArmies": total + from_cards - sum(pool.armies for pool in local),
            "BonusRestrictions": {pool.bonus: pool.armies for pool in local},
            "ArmyCapInEffect": total < unlimited.total,
        }
        return Object("PlayerIncome", fields)

    @cached_property
    def _pickable(self) -> frozenset[TerritoryId]:
        return frozenset(self.game.state.pickable)

    def _holders(self) -> list[Seat]:
        if self._view:
            return [player.seat for player in self._view.players if player.hand]
        return list(self.game.players)

    def _purses(self) -> dict[Seat, int]:
        players = self._view.players if self._view else self.game.state.players
        known = {player.seat: player.gold for player in players if player.gold is not None}
        return known if self.game.settings.commerce else {}

    def _hand(self, seat: Seat, writable: bool) -> Object:
        hand, names = hand_of(self.game, seat), self.names
        whole = {}
        for held in hand.cards:
            card = held.card, held.armies
            for place in range(held.count, max(0, held.count - MOST_CARDS_LISTED), -1):
                instance_id = names.instance_id(card, hand.side, place)
                whole[instance_id] = instance_object(card, instance_id, names)
        in_game = self.game.settings.cards.in_game()
        pieces = {names.card_id(card): hand.pieces.get(card, 0) for card in in_game}
        fields = {"PlayerID": names.player_id(seat), "Pieces": pieces, "WholeCards": whole}
        return Object("PlayerCards", fields, writable)

    def _active_cards(self) -> list[Object]:
        plays = OrderObjects(self.game, self.names)
        return [
            Object(
                "ActiveCard",
                {"Card": plays.of(card.seat, card.play), "ExpiresAfterTurn": card.last_round},
            )
            for card in self.game.state.active_cards
        ]


def _state_in(view: View, sides: Sides) -> State:
    lands = view.territories
    commanders = {land.owner: land.id for land in lands if land.commander}
    players = [
        Player(
            each.seat,
            each.status,
            commander=commanders.get(each.seat),
            gold=each.gold or 0,
            income_changes=list(each.income_changes),
            ai=each.ai,
            surrender_accepted_by=None if each.surrender_accepted_by is None else [],
        )
        for each in view.players
    ]
    hands = {sides.side[player.seat]: player.hand for player in view.players if player.hand}
    return State(
        round=view.round,
        owners=[land.owner or NEUTRAL for land in lands],
        armies=[land.armies or 0 for land in lands],
        players=players,
        cities=[land.cities or 0 for land in lands],
        move_order=list(view.move_order or ()),
        pickable=list(view.pickable),
        hands=[Hand(side, list(hand.cards), hand.pieces) for side, hand in hands.items()],
        active_cards=list(view.active_cards),
        ending=view.ending,
        units={land.id: land.units for land in lands if land.units},
        structures={land.id: land.structures for land in lands if land.structures},
    )
