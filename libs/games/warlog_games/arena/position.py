"""A state in its venue: the questions that both the rules and the views ask of it."""

from warlog_engine import Seat
from warlog_games.arena.flags.declaration import Traits
from warlog_games.arena.space.angles import direction
from warlog_games.arena.space.convex import Hull
from warlog_games.arena.space.terrain import BARRIER, BUILDING, STOPS_TANKS
from warlog_games.arena.space.vectors import Vector
from warlog_games.arena.state import State, Tank
from warlog_games.arena.teams import Team
from warlog_games.arena.venue import Venue

_NARROW = 0.001


class Position:
    def __init__(self, venue: Venue, state: State) -> None:
        self.venue, self.state = venue, state
        self.world, self.settings, self.terrain = venue.world, venue.settings, venue.terrain
        self.tanks = {tank.seat: tank for tank in state.tanks}
        self.retune()

    def retune(self) -> None:
        self.tuning = self.venue.tuning(self.state)
        self.variables, self.traits = self.tuning.variables, self.tuning.traits

    @property
    def living(self) -> list[Tank]:
        return [tank for tank in self.state.tanks if tank.alive]

    def alive(self, seat: Seat | None) -> Tank | None:
        tank = None if seat is None else self.tanks.get(seat)
        return tank if tank and tank.alive else None

    def radius(self, tank: Tank) -> float:
        return self.variables["_tankRadius"] * self.traits[tank.effect].size

    def centre(self, tank: Tank) -> Vector:
        return tank.x, tank.y, tank.z + self.variables["_tankHeight"] / 2.0

    def muzzle_level(self, tank: Tank) -> Vector:
        return tank.x, tank.y, tank.z + self.variables["_muzzleHeight"]

    def hull(self, at: Vector, heading: float, traits: Traits) -> Hull:
        variables, scale = self.variables, traits.size / 2.0
        half_height = variables["_tankHeight"] / 2.0
        half_width = variables["_tankWidth"] * scale * (_NARROW if traits.narrow else 1.0)
        cosine, sine = direction(heading)
        half_length = variables["_tankLength"] * scale
        return at[0], at[1], at[2] + half_height, cosine, sine, half_length, half_width, half_height

    def stoppers(self, tank: Tank) -> int:
        """The kinds of obstacle that it cannot drive through."""
        return BARRIER if self.traits[tank.effect].drives_through or tank.zoned else STOPS_TANKS

    def is_in_building(self, tank: Tank) -> bool:
        hull = self.hull(tank.position, tank.heading, self.traits[tank.effect])
        return not self.terrain.has_room(hull, BUILDING)

    def is_flooded(self, z: float) -> bool:
        level = self.world.water_level
        return level is not None and level > 0.0 and z <= level

    def are_teammates(self, one: Team, other: Team) -> bool:
        return one == other and one != "rogue" and self.settings.mode != "open"

    def slot_count(self, tank: Tank) -> int:
        return self.settings.slots + self.traits[tank.effect].extra_slots
