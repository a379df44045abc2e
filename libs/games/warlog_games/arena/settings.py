"""A match's settings as they are stored. `TypedSettings` says what each means."""

from typing import Literal

from warlog_engine import Record
from warlog_games.arena.teams import Colour

Mode = Literal["team", "open", "ctf", "rabbit"]
RabbitChoice = Literal["score", "killer", "random"]
HealingGift = Literal["shield", "random"]

MOST_SEATS = 64
MOST_FLAGS = 1000


class Settings(Record):
    mode: Mode
    teams: tuple[Colour, ...]
    rabbit_choice: RabbitChoice
    slots: int
    jumping: bool
    ricochet: bool
    radar: bool
    linear_acceleration: float
    angular_acceleration: float
    friendly_fire: bool
    team_killer_dies: bool
    spawn_on_buildings: bool
    flags_on_buildings: bool
    flags: dict[str, int]
    random_flags: int
    random_flags_stay: bool
    never_drawn: tuple[str, ...]
    shot_limits: dict[str, int]
    shake_s: float | None
    shake_kills: int | None
    antidotes: bool
    healing_gift: HealingGift
    player_score_limit: int | None
    team_score_limit: int | None
    time_limit_s: float | None
    variables: dict[str, float | str]
    turn_ticks: int
    turn_ms: int | None
    spectators_see_all: bool
    live: bool = False
