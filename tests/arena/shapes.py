"""The solids of a BZW file, worked out here, apart from the arena's own geometry."""

import cmath
import math
from dataclasses import dataclass

BLOCKS = {
    "box": "box",
    "faces": "box;top ricochet",
    "pyramid": "pyramid",
    "arc": "arc",
    "ring": "arc;ratio 0.5;angle 180;divisions 8",
    "cone": "cone",
    "sphere": "sphere",
}
AXES = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
FACET = 22.5
"""In degrees, for every curved shape."""
APOTHEM = math.cos(math.radians(FACET / 2))


def unit(degrees):
    return cmath.rect(1, math.radians(degrees))


def between(start, end, steps):
    return (
        [a + (b - a) * n / steps for a, b in zip(start, end, strict=True)] for n in range(steps + 1)
    )


def mirrored(velocity, normal):
    pairs = list(zip(velocity, normal, strict=True))
    into = sum(v * n for v, n in pairs) / sum(n * n for n in normal)
    return [v - 2 * into * n for v, n in pairs]


@dataclass
class Solid:
    kind: str
    x: int
    y: int
    z: int
    angle: float
    size: tuple

    def __post_init__(self):
        self.facing = unit(self.angle)

    def __str__(self):
        place = f"pos {self.x} {self.y} {self.z};rot {self.angle}"
        return f"{BLOCKS[self.kind]};{place};size {' '.join(map(str, self.size))};end;"

    def local(self, point):
        turn = complex(point[0] - self.x, point[1] - self.y) / self.facing
        return turn.real, turn.imag, point[2] - self.z

    def is_near(self, point, margin):
        x, y, _ = self.local(point)
        return abs(x) < self.size[0] + margin and abs(y) < self.size[1] + margin

    def holds(self, point, margin=1e-4):
        """Of a curved shape, only the round core that its facets enclose."""
        (x, y, z), (long, wide, high) = self.local(point), self.size
        if abs(x) > long or abs(y) > wide:
            return False
        x, y, z, margin = x / long, y / wide, z / high, margin / min(self.size)
        if self.kind == "sphere":
            return math.hypot(x, y, z) < APOTHEM**2 - margin
        if not margin < z < 1 - margin:
            return False
        taper = 1 - z if self.kind in ("pyramid", "cone") else 1
        if self.kind in ("box", "faces", "pyramid"):
            return max(abs(x), abs(y)) < taper - margin
        is_hollow = self.kind == "ring" and (y < margin or math.hypot(x, y) < 0.5 + margin)
        return math.hypot(x, y) < taper * APOTHEM - margin and not is_hollow

    def normals(self):
        """Of all its faces, with no regard to their sign or length."""
        around = [unit(FACET * (n + 0.5)) for n in range(16)]
        match self.kind:
            case "pyramid":
                slopes = [(unit(90 * n), 1) for n in range(4)]
            case "arc" | "ring":
                slopes = [(way, 0) for way in around]
            case "cone":
                slopes = [(way, APOTHEM) for way in around]
            case "sphere":
                slopes = [(way * up.real, up.imag * APOTHEM) for way in around for up in around[:4]]
            case _:
                slopes = []
        long, wide, high = self.size
        for x, y, z in [*AXES, *((way.real, way.imag, up) for way, up in slopes)]:
            turn = complex(x / long, y / wide) * self.facing
            yield turn.real, turn.imag, z / high
