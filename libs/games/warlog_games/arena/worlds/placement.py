"""The keys that most blocks share: where a thing stands, and what its surface does."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from warlog_games.arena.space import vectors
from warlog_games.arena.space.vectors import IDENTITY, ORIGIN, Matrix, Vector, chained
from warlog_games.arena.worlds.blocks import Block
from warlog_games.arena.worlds.model import Physics, Surface
from warlog_games.arena.worlds.text import Line, Warnings, quoted

LOOKS = frozenset(
    """matref color diffuse ambient specular emission shininess resetmat texture addtexture
    notextures notexcolor notexalpha texmat texsize texoffset spheremap dyncol alphathresh
    groupalpha occluder noradar noshadow noculling nosorting nolighting shader addshader noshaders
    tint matswap flatshading smoothbounce noclusters decorative normal normals texcoord texcoords
    """.split()  # noqa: SIM905
)
_PASSING = {
    "drivethrough": {"drive_through": True},
    "shootthrough": {"shoot_through": True},
    "passable": {"drive_through": True, "shoot_through": True},
    "ricochet": {"ricochet": True},
}


@dataclass
class Context:
    """What the blocks so far have named."""

    warnings: Warnings
    variables: dict[str, float]
    physics: dict[str, Physics] = field(default_factory=dict)
    transforms: dict[str, Matrix] = field(default_factory=dict)
    faces_made: int = 0

    def coated(self, surface: Surface, line: Line) -> Surface | None:
        """None if the line is not about surfaces."""
        if line.key in _PASSING:
            return replace(surface, **_PASSING[line.key])
        if line.key != "phydrv":
            return surface if line.key in LOOKS else None
        if line.name() not in self.physics and line.name() != "-1":
            message = f"no physics named {quoted(line.words[0])} comes before this"
            self.warnings.add(line, "unknown_physics", message)
        return replace(surface, physics=self.physics.get(line.name()))

    def transform(self, line: Line) -> Matrix | None:
        match line.key:
            case "shift":
                return vectors.shifting(line.vector())
            case "scale":
                return vectors.scaling(line.vector())
            case "shear":
                return vectors.shearing(line.vector())
            case "spin":
                angle, x, y, z = line.numbers(4)
                return vectors.spinning(angle / 360.0, (x, y, z))
            case "xform":
                if line.name() not in self.transforms:
                    line.refuse(
                        "unknown_transform", f"no transform is named {quoted(line.words[0])}"
                    )
                return self.transforms[line.name()]
        return None


@dataclass
class Placement:
    size: Vector = (1.0, 1.0, 1.0)
    position: Vector = ORIGIN
    turns: float = 0.0
    then: Matrix = IDENTITY
    name: str | None = None
    surface: Surface = field(default_factory=Surface)
    upside_down: bool = False

    def read(self, block: Block, context: Context, *own_keys: str) -> Iterator[Line]:
        """Take in the shared keys, and hand back the block's own as they come."""
        for line in block.lines:
            if line.key in own_keys:
                yield line
            elif not self.take(line, context):
                context.warnings.unknown_key(line, block.kind)

    def take(self, line: Line, context: Context) -> bool:
        match line.key:
            case "name":
                self.name = line.name() if line.words else None
            case "position" | "pos":
                self.position = line.vector()
            case "rotation" | "rot":
                self.turns = line.scalar() / 360.0
            case "size":
                x, y, z = line.vector()
                self.size, self.upside_down = (abs(x), abs(y), abs(z)), z < 0.0
            case _ if matrix := context.transform(line):
                self.then = chained(self.then, matrix)
            case _ if surface := context.coated(self.surface, line):
                self.surface = surface
            case _:
                return False
        return True

    def matrix(self, size: Vector | None = None) -> Matrix:
        stands = vectors.spinning(self.turns), vectors.shifting(self.position)
        return chained(vectors.scaling(size or self.size), *stands, self.then)


def overlaid(surface: Surface, imposed: Surface) -> Surface:
    return Surface(
        surface.drive_through or imposed.drive_through,
        surface.shoot_through or imposed.shoot_through,
        surface.ricochet or imposed.ricochet,
        imposed.physics or surface.physics,
    )
