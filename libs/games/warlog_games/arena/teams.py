"""The sides that tanks fight on."""

from typing import Literal

Colour = Literal["rogue", "red", "green", "blue", "purple"]
Team = Literal["rogue", "red", "green", "blue", "purple", "hunter", "rabbit"]

BY_NUMBER: tuple[Colour, ...] = ("rogue", "red", "green", "blue", "purple")
"""As BZW files number them."""
COLOURS = BY_NUMBER[1:]

FLAG_OF_TEAM: dict[Team, str] = {colour: f"{colour[0].upper()}*" for colour in COLOURS}
TEAM_OF_FLAG = {code: team for team, code in FLAG_OF_TEAM.items()}
