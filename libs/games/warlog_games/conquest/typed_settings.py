"""The settings as a host types them, with their defaults and bounds."""

from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from warlog_games.conquest.limits import (
    LARGEST_ID,
    LONGEST_CLOCK_SECONDS,
    MOST_CUSTOM_CARDS,
    MOST_SEATS,
)
from warlog_games.conquest.settings import (
    DistributionMode,
    Fog,
    MissedDeadline,
    MoveOrder,
    ReinforcementMode,
    Rounding,
)

_Id = Annotated[int, Field(ge=-LARGEST_ID, le=LARGEST_ID)]
_Seat = Annotated[int, Field(ge=1, le=MOST_SEATS)]
_Seats = Annotated[list[_Seat], Field(min_length=1, max_length=MOST_SEATS)]
_Slot = Annotated[int, Field(ge=0, le=1_000)]
_Amount = Annotated[int, Field(ge=0, le=100_000)]
_PositiveAmount = Annotated[int, Field(ge=1, le=100_000)]
_Percent = Annotated[int, Field(ge=0, le=100)]
_Pieces = Annotated[int, Field(ge=1, le=1_000)]
_Seconds = Annotated[int, Field(ge=1, le=LONGEST_CLOCK_SECONDS)]


def _either(message: str) -> WrapValidator:
    """One fault for a field of two forms. Pydantic gives two, with its type names as the field."""

    def validate(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        try:
            return handler(value)
        except ValidationError:
            raise ValueError(message) from None

    return WrapValidator(validate)


_Teams = Annotated[
    Annotated[int, Field(ge=2, le=MOST_SEATS)]
    | Annotated[list[_Seats], Field(max_length=MOST_SEATS)],
    _either(f"Give 2 to {MOST_SEATS} teams, or lists of seats such as [[1, 3], [2, 4]]."),
]
_Distribution = Annotated[
    DistributionMode | _Id,
    _either("Give full, random_warlords, random_cities or the id of a distribution of the map."),
]


class _Typed(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, strict=True, use_attribute_docstrings=True
    )


class TypedCard(_Typed):
    pieces: _Pieces = 6
    """How many pieces make a whole card."""
    initial_pieces: _Amount = 0
    """What each seat starts with."""
    minimum_per_turn: int = Field(default=0, ge=0, le=1_000)
    """Pieces of this card that are given before any are drawn."""
    weight: float = Field(default=1, ge=0, le=1_000_000)
    """The card's share of the pieces that are drawn."""


class TypedReinforcement(TypedCard):
    pieces: _Pieces = 4
    mode: ReinforcementMode = "fixed"
    armies: _PositiveAmount = 5
    """The card's worth in the mode `fixed`."""
    per_mille: _Amount = 100
    """Otherwise: thousandths of an army for each territory that players hold, or each round."""


class TypedTimedCard(TypedCard):
    duration: int = Field(default=1, ge=1, le=1_000)
    """For how many rounds the card lasts after the one in which it is played."""


class TypedSpy(TypedTimedCard):
    pieces: _Pieces = 4
    on_neutral: bool = False
    """Whether neutral may be spied on."""


class TypedScouting(TypedTimedCard):
    pieces: _Pieces = 5


class TypedSanctions(TypedTimedCard):
    pieces: _Pieces = 8
    percent: int = Field(default=50, ge=-10_000, le=100)
    """The cut in income. A negative cut raises it."""


class TypedBlockade(TypedCard):
    pieces: _Pieces = 8
    multiply_percent: _Amount = 350


class TypedEmergencyBlockade(TypedBlockade):
    multiply_percent: _Amount = 250


class TypedOrderDelay(TypedCard):
    pieces: _Pieces = 5


class TypedBomb(TypedCard):
    pieces: _Pieces = 8


class TypedCustomCard(TypedCard):
    title: str = Field(default="", max_length=1_000)
    description: str = Field(default="", max_length=10_000)
    image: str = Field(default="", max_length=1_000)
    duration: int | None = Field(default=None, ge=0, le=1_000)
    """For how many rounds a play stays active after its own. Null is no stay at all."""


def _without_nulls(cards: Any) -> Any:
    if not isinstance(cards, dict):
        return cards
    return {name: card for name, card in cards.items() if card is not None}


_CustomCards = Annotated[
    dict[Annotated[str, Field(max_length=200, pattern="/")], TypedCustomCard],
    Field(max_length=MOST_CUSTOM_CARDS),
    BeforeValidator(_without_nulls),
]


class TypedCards(_Typed):
    """`{}` puts a card in the game with its defaults, and null takes it out."""

    reinforcement: TypedReinforcement | None = None
    spy: TypedSpy | None = None
    emergency_blockade: TypedEmergencyBlockade | None = None
    order_priority: TypedCard | None = None
    order_delay: TypedOrderDelay | None = None
    airlift: TypedCard | None = None
    gift: TypedCard | None = None
    diplomacy: TypedTimedCard | None = None
    sanctions: TypedSanctions | None = None
    reconnaissance: TypedScouting | None = None
    surveillance: TypedScouting | None = None
    blockade: TypedBlockade | None = None
    bomb: TypedBomb | None = None
    custom: _CustomCards = {}
    """The cards of mods, each named `<mod>/<card>`."""


class TypedCommerce(_Typed):
    armies_per_price_step: _Amount = 10
    """An army's price rises by 1 after this many in a turn. At 0 it stays 1."""
    city_price: _PositiveAmount | None = 5
    """Null forbids building cities."""
    city_price_per_local_city: _Amount = 1
    city_price_per_owned_city: _Amount = 0
    city_income: int = Field(default=1, ge=0, le=1_000)


class TypedBonusValue(_Typed):
    bonus: _Id
    value: int = Field(ge=-1_000, le=1_000)


class TypedScenarioTerritory(_Typed):
    id: _Id
    armies: _Amount
    slot: _Slot | None = None
    """Whose it is. Null is neutral."""
    commander: bool = False
    """Whether the slot's commander starts here, when there are no picks."""


class TypedScenario(_Typed):
    territories: list[TypedScenarioTerritory] = Field(max_length=100_000)
    """Those left out are neutral, with `neutral_armies`."""
    slots: list[_Slot] | None = Field(default=None, min_length=1, max_length=MOST_SEATS)
    """The slot of each seat, from seat 1. By default it has the seat's own number."""


class TypedSettings(_Typed):
    """The settings of a game of conquest."""

    teams: _Teams = []
    """Lists of seats, or a number of teams to deal the seats into. Other seats play alone."""
    fog: Fog = "normal"

    manual_picks: bool = False
    """Whether players rank their starts, instead of being dealt them."""
    distribution: _Distribution = "full"
    """The starts on offer. A number is the id of one of the map's own distributions."""
    starts_per_seat: _PositiveAmount | None = 4
    """Null shares out every start."""
    start_armies: _Amount = 5
    unpicked_armies: _Amount = 2
    """Neutrals on the starts that nobody got."""
    neutral_armies: _Amount = 2
    """Neutrals on the rest of the map."""
    wastelands: _Amount = 0
    wasteland_armies: _Amount = 10
    scenario: TypedScenario | None = None
    """A fixed starting board, in place of wastelands and the distribution."""

    base_income: _Amount = 5
    territories_per_army: _PositiveAmount | None = None
    """One army for this many territories, when that is more than the base income."""
    army_cap_percent: int | None = Field(default=None, ge=1, le=1_000_000)
    """Income stops when a seat's armies reach this share of it: 1000 is ten times."""
    bonus_values: list[TypedBonusValue] = Field(default=[], max_length=100_000)
    """Values that replace the map's."""
    local_deployments: bool = False
    """Whether a bonus's armies must be deployed inside it."""
    commerce: TypedCommerce | None = None
    """Income is gold, which buys armies and cities."""

    move_order: MoveOrder = "cycle"
    first_move_order: _Seats | None = None
    """Fixes the order of the picks, or of round 1 if there are none. It lists every seat."""
    one_army_stands_guard: bool = True
    multi_attack: bool = False
    """Whether armies may attack again in the same turn."""
    no_split: bool = False
    """Whether every move takes all that can move."""
    allow_percentages: bool = False
    allow_attack_only: bool = False
    allow_transfer_only: bool = False

    offense_kill_percent: int = Field(default=60, ge=1, le=100)
    defense_kill_percent: _Percent = 70
    luck_percent: _Percent = 0
    rounding: Rounding = "straight"
    commanders: bool = False

    cards: TypedCards = TypedCards()
    pieces_per_turn: int = Field(default=1, ge=0, le=1_000)
    """Card pieces for a turn with a capture."""
    hand_limit: _Amount = 3
    """Whole cards that a side may keep after its plays and discards."""
    hide_card_plays: bool = True
    hide_hands: bool = True

    auto_boot_seconds: _Seconds | None = None
    """The time limit of a turn."""
    direct_boot_seconds: _Seconds | None = None
    """After this long, any player may boot a late one."""
    missed_deadline: MissedDeadline = "boot"
    """What happens to a seat that passes `auto_boot_seconds`."""
    bank_percent: _Percent = 0
    """The share of a turn's unused time that a seat keeps for later."""
    initial_bank_seconds: int = Field(default=0, ge=0, le=LONGEST_CLOCK_SECONDS)
    allow_vacations: bool = True

    instant_surrender: bool = True
    """Otherwise every other human player must accept it."""
    allow_vote_to_end: bool = True
    ai_replaces_booted: bool = False
    ai_replaces_surrendered: bool = False
    returns_from_ai: int = Field(default=2, ge=0, le=100)
    """How often a player may take the seat back."""
    ais_surrender_to_last_human: bool = False
    most_turns_without_humans: int = Field(default=100, ge=1, le=1_000)
    """The game is drawn after this many turns in a row in which no human gave orders."""
