"""A game's settings as they are stored. `typed_settings` explains and bounds each field.

No field but the custom cards has a default, so a stored game spells out all of its rules.
"""

from typing import Literal, get_args

from warlog_engine import Record, Seat
from warlog_games.conquest.maps.model import BonusId, TerritoryId

CardKind = Literal[
    "reinforcement",
    "spy",
    "emergency_blockade",
    "order_priority",
    "order_delay",
    "airlift",
    "gift",
    "diplomacy",
    "sanctions",
    "reconnaissance",
    "surveillance",
    "blockade",
    "bomb",
]
CARD_KINDS: tuple[CardKind, ...] = get_args(CardKind)

Fog = Literal["none", "light", "dense", "normal", "heavy", "complete"]
Rounding = Literal["straight", "weighted_random"]
MoveOrder = Literal["cycle", "random", "no_luck_cycle"]
DistributionMode = Literal["full", "random_warlords", "random_cities"]
ReinforcementMode = Literal["fixed", "by_territories", "by_round"]
MissedDeadline = Literal["boot", "miss_turn"]


class CardRules(Record):
    pieces: int
    initial_pieces: int
    minimum_per_turn: int
    weight: float


class ReinforcementRules(CardRules):
    mode: ReinforcementMode
    armies: int
    per_mille: int


class TimedCardRules(CardRules):
    duration: int


class SpyRules(TimedCardRules):
    on_neutral: bool


class SanctionsRules(TimedCardRules):
    percent: int


class BlockadeRules(CardRules):
    multiply_percent: int


class CustomCardRules(CardRules):
    title: str
    description: str
    image: str
    duration: int | None


class Cards(Record):
    reinforcement: ReinforcementRules | None
    spy: SpyRules | None
    emergency_blockade: BlockadeRules | None
    order_priority: CardRules | None
    order_delay: CardRules | None
    airlift: CardRules | None
    gift: CardRules | None
    diplomacy: TimedCardRules | None
    sanctions: SanctionsRules | None
    reconnaissance: TimedCardRules | None
    surveillance: TimedCardRules | None
    blockade: BlockadeRules | None
    bomb: CardRules | None
    custom: dict[str, CustomCardRules] = {}

    def in_game(self) -> dict[str, CardRules]:
        standard = {name: rules for name in CARD_KINDS if (rules := getattr(self, name))}
        return standard | dict(sorted(self.custom.items()))

    def rules_of(self, name: str) -> CardRules | None:
        return getattr(self, name) if name in CARD_KINDS else self.custom.get(name)


class Commerce(Record):
    armies_per_price_step: int
    city_price: int | None
    city_price_per_local_city: int
    city_price_per_owned_city: int
    city_income: int


class BonusValue(Record):
    bonus: BonusId
    value: int


class ScenarioTerritory(Record):
    id: TerritoryId
    armies: int
    slot: int | None
    commander: bool


class Scenario(Record):
    territories: tuple[ScenarioTerritory, ...]
    slots: tuple[int, ...] | None

    def slot_of(self, seat: Seat) -> int:
        return self.slots[seat - 1] if self.slots else seat


class Settings(Record):
    seats: int
    """How many were offered. Fewer may be taken."""
    teams: tuple[tuple[Seat, ...], ...]
    fog: Fog

    manual_picks: bool
    distribution: DistributionMode | int
    starts_per_seat: int | None
    start_armies: int
    unpicked_armies: int
    neutral_armies: int
    wastelands: int
    wasteland_armies: int
    scenario: Scenario | None

    base_income: int
    territories_per_army: int | None
    army_cap_percent: int | None
    bonus_values: tuple[BonusValue, ...]
    local_deployments: bool
    commerce: Commerce | None

    move_order: MoveOrder
    first_move_order: tuple[Seat, ...] | None
    one_army_stands_guard: bool
    multi_attack: bool
    no_split: bool
    allow_percentages: bool
    allow_attack_only: bool
    allow_transfer_only: bool

    offense_kill_percent: int
    defense_kill_percent: int
    luck_percent: int
    rounding: Rounding
    commanders: bool

    cards: Cards
    pieces_per_turn: int
    hand_limit: int
    hide_card_plays: bool
    hide_hands: bool

    auto_boot_seconds: int | None
    direct_boot_seconds: int | None
    missed_deadline: MissedDeadline
    bank_percent: int
    initial_bank_seconds: int
    allow_vacations: bool

    instant_surrender: bool
    allow_vote_to_end: bool
    ai_replaces_booted: bool
    ai_replaces_surrendered: bool
    returns_from_ai: int
    ais_surrender_to_last_human: bool
    most_turns_without_humans: int
