"""What the rules note for an auditor, beyond their events."""

from typing import NamedTuple

from warlog_games.conquest.combat import Force, Outcome
from warlog_games.conquest.state import Owner


class Mustered(NamedTuple):
    """The armies at a move's source as it ran."""

    present: int
    spent: int
    movable: int
    sent: Force


class Fought(NamedTuple):
    """A battle as the rules had it, before any mod's change."""

    defender: Owner
    outcome: Outcome


class Dealt(NamedTuple):
    """Who got the start that a pick wished for."""

    owner: Owner
