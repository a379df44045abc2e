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
Text = Annotated[str, Meta(max_length=1_000)]
