"""What the rules note for an auditor, beyond their events."""

from msgspec import Struct

from warlog_games.conquest.combat import Force, Outcome
from warlog_games.conquest.state import Owner


class Mustered(Struct, frozen=True):
    """The armies at a move's source as it ran."""

    present: int
    spent: int
    movable: int
    sent: Force


class Fought(Struct, frozen=True):
    """A battle as the rules had it, before any mod's change."""

    defender: Owner
    outcome: Outcome


class Dealt(Struct, frozen=True):
    """Who got the start that a pick wished for."""

    owner: Owner
