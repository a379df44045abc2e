"""The bounds on what hosts, players and mods may ask for."""

from typing import Annotated

from msgspec import Meta

FEWEST_SEATS = 2
MOST_SEATS = 40
MOST_ORDERS = 50_000
MOST_CUSTOM_ORDERS = 200
MOST_ADDED_ORDERS = 20_000
MOST_MESSAGE_BYTES = 65_536
LARGEST_STACK = 1_000_000
"""What a blockade or a mod may raise a territory to."""
MOST_DICE = 100_000
"""For one side of a battle. Each costs time, so strength beyond this fights without luck."""
MOST_CARDS_TO_USE = 1_000
"""The hand limit asks no more of one list, so that a legal list always exists."""
MOST_ACTIVE_CARDS = 1_000
"""For one seat. They are stored with every step, for up to 1,000 rounds each."""
MOST_UNITS = 10_000
MOST_UNIT_DATA = 2_000_000
"""The characters of `data` in all the units on the board."""
MOST_STRUCTURE_KINDS = 100
"""On one territory."""
MOST_CITIES = 10_000
"""What a mod may raise a territory to."""
MOST_FOG_MODS = 10_000
MOST_FOGGED_TERRITORIES = 500_000
"""As named by all the fog mods, with repeats."""
MOST_INCOME_CHANGES = 200
"""For one seat. Further ones are added up, and lose their messages."""
MOST_CUSTOM_CARDS = 200
LONGEST_PAYLOAD = 10_000
DEEPEST_PAYLOAD = 32
LARGEST_PHASE_OFFSET = 1_000
LARGEST_COUNT = 1_000_000_000
LARGEST_ID = 2**53 - 1

DAY_SECONDS = 86_400
LONGEST_CLOCK_SECONDS = 365 * DAY_SECONDS
LONGEST_VACATION_SECONDS = 10 * DAY_SECONDS
MOST_VACATIONS = 7

Id = Annotated[int, Meta(ge=-LARGEST_ID, le=LARGEST_ID)]
SeatNumber = Annotated[int, Meta(ge=1, le=MOST_SEATS)]
OwnerNumber = Annotated[int, Meta(ge=0, le=MOST_SEATS)]
Count = Annotated[int, Meta(ge=0, le=LARGEST_COUNT)]
PositiveCount = Annotated[int, Meta(ge=1, le=LARGEST_COUNT)]
Int32 = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Text = Annotated[str, Meta(max_length=10_000)]
ShortText = Annotated[str, Meta(max_length=1_000)]
Name = Annotated[str, Meta(min_length=1, max_length=200)]
Key = Annotated[str, Meta(min_length=1, max_length=64)]
"""The id of a unit or of a fog mod."""
Keys = Annotated[tuple[Key, ...], Meta(max_length=MOST_UNITS)]
