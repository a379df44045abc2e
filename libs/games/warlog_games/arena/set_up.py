"""The start of a match."""

from collections.abc import Sequence

from warlog_engine import Dice, Seat, Table
from warlog_games.arena.events import GameStart, PlayerJoin
from warlog_games.arena.flag_supply import lay_out_flags
from warlog_games.arena.match import Match
from warlog_games.arena.obeying import obey
from warlog_games.arena.rabbit import choose_rabbit
from warlog_games.arena.spawning import spawn
from warlog_games.arena.state import NEVER, State, Tank
from warlog_games.arena.teams import COLOURS
from warlog_games.arena.variables import ticks
from warlog_games.arena.venue import Venue


def empty_state(venue: Venue, seats: Sequence[Seat], salt: int = 0) -> State:
    """With no flags, and no tank alive."""
    mode, teams = venue.settings.mode, venue.settings.teams
    tanks = [Tank(seat, "hunter" if mode == "rabbit" else teams[seat - 1]) for seat in seats]
    scoring = [tank.team for tank in tanks if tank.team in COLOURS and mode in ("team", "ctf")]
    timers = [
        (ticks(weapon.first_delay_s) if weapon.delays_s else NEVER, 0)
        for weapon in venue.world.weapons
    ]
    return State(tanks, salt, team_scores=dict.fromkeys(scoring, 0), weapons=timers)


def new_salt(dice: Dice) -> int:
    return dice.below("salt", 1 << 63)


def start_match(venue: Venue, seats: Sequence[Seat], table: Table) -> Match:
    match = Match(venue, empty_state(venue, seats, new_salt(table.dice)), table)
    # Before the flags are laid out, so that those which mods add can be among them.
    match.announce(GameStart(0))
    obey(match)
    lay_out_flags(match)
    for tank in match.state.tanks:
        match.announce(PlayerJoin(0, tank.seat, tank.team))
        obey(match)
    for tank in match.state.tanks:
        if tank.spawnable:
            spawn(match, tank)
            obey(match)
    if venue.settings.mode == "rabbit":
        choose_rabbit(match)
    return match
