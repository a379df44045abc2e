"""Reading a BZW file."""

from collections.abc import Callable

from warlog_engine import MapReading, RefusalError
from warlog_games.arena.space.vectors import IDENTITY, chained
from warlog_games.arena.worlds import fixtures
from warlog_games.arena.worlds.assembly import Assembly, Thing
from warlog_games.arena.worlds.blocks import KINDS, SOLID_KINDS, Block, Outline, check_format
from warlog_games.arena.worlds.links import linked
from warlog_games.arena.worlds.model import MapObject, Physics, World
from warlog_games.arena.worlds.options import ServerOptions
from warlog_games.arena.worlds.placement import LOOKS, Context
from warlog_games.arena.worlds.solids import read_solid
from warlog_games.arena.worlds.text import Line, Upload, Warnings, quoted

_GLANCE_BYTES = 256 * 1024
_READERS: dict[str, Callable[[Block, Context], Thing]] = {
    **dict.fromkeys(SOLID_KINDS, read_solid),
    "base": fixtures.read_base,
    "teleporter": fixtures.read_teleporter,
    "zone": fixtures.read_zone,
    "weapon": fixtures.read_weapon,
    "group": fixtures.read_group,
}


def is_world(data: bytes) -> bool:
    """Judged by its beginning, unless it is an archive."""
    try:
        check_format(Upload(data if data.startswith(b"PK") else data[:_GLANCE_BYTES]).main_lines())
    except RefusalError as refusal:
        return refusal.faults[0].rule == "ambiguous_archive"
    return True


def read_world(data: bytes, companion: bytes | None = None) -> MapReading[World]:
    """A companion is the one file that the world includes, whatever its name."""
    upload, warnings = Upload(data, companion), Warnings()
    lines = upload.main_lines()
    check_format(lines)
    outline = Outline(upload.expanded(lines), warnings)
    blocks = outline.blocks

    options = _options(blocks, warnings)
    header = _keys(blocks, "world", warnings, "size", "flagheight", "nowalls", "freectfspawns")
    if size := header.get("size"):
        options.set_variable(size, "_worldSize", 2.0 * size.scalar())
    if height := header.get("flagheight"):
        options.set_variable(height, "_flagHeight", height.scalar())
    water = _keys(blocks, "waterlevel", warnings, "height").get("height")

    placed = Assembly(_things(outline, Context(warnings, options.variables())), warnings)
    links = [block for block in blocks if block.kind == "link"]
    world = World(
        surfaces=tuple(placed.surfaces),
        solids=tuple(placed.solids),
        bases=tuple(placed.bases),
        teleporters=linked(placed.teleporters, links, warnings),
        zones=tuple(placed.zones),
        weapons=tuple(placed.weapons),
        map_objects=tuple(_map_object(each, warnings) for each in blocks if each.kind not in KINDS),
        water_level=water.scalar() if water else None,
        walls="nowalls" not in header,
        free_ctf_spawns="freectfspawns" in header,
        settings=options.settings,
    )
    return MapReading(world, "bzw", _counts(world, placed.obstacles), warnings.listed())


def _options(blocks: list[Block], warnings: Warnings) -> ServerOptions:
    found = [block for block in blocks if block.kind == "options"]
    for later in found[1:]:
        warnings.add(later.head, "ignored_block", "only the first options block counts")
    return ServerOptions(found[0].lines if found else [], warnings)


def _keys(blocks: list[Block], kind: str, warnings: Warnings, *known: str) -> dict[str, Line]:
    lines = [line for block in blocks if block.kind == kind for line in block.lines]
    for line in lines:
        if line.key not in (*known, "name") and line.key not in LOOKS:
            warnings.unknown_key(line, kind)
    return {line.key: line for line in lines}


def _things(outline: Outline, context: Context) -> dict[str | None, list[Thing]]:
    """By the definition that holds them."""
    things: dict[str | None, list[Thing]] = {name: [] for name in (None, *outline.definitions)}
    physics_count = 0
    for block in outline.blocks:
        if read := _READERS.get(block.kind):
            holder = block.definition.name() if block.definition else None
            things[holder].append(read(block, context))
        elif block.kind == "physics":
            physics = _physics(block, context.warnings)
            context.physics |= dict.fromkeys((str(physics_count), *_names(block)), physics)
            physics_count += 1
        elif block.kind == "transform":
            matrix = IDENTITY
            for line in block.lines:
                if step := context.transform(line):
                    matrix = chained(matrix, step)
                elif line.key != "name":
                    context.warnings.unknown_key(line, "transform")
            context.transforms |= dict.fromkeys(_names(block), matrix)
    return things


def _names(block: Block) -> list[str]:
    lines = [block.head, *(line for line in block.lines if line.key == "name")]
    return [line.name() for line in lines if line.words]


def _physics(block: Block, warnings: Warnings) -> Physics:
    given = _keys([block], "physics", warnings, "linear", "angular", "radial", "slide", "death")
    slide_s = given["slide"].scalar() if "slide" in given else 0.0
    return Physics(
        linear=given["linear"].vector() if "linear" in given else None,
        angular=given["angular"].vector() if "angular" in given else None,
        slide_s=slide_s if slide_s > 0.0 else None,
        death=" ".join(given["death"].words)[:200] if "death" in given else None,
    )


def _map_object(block: Block, warnings: Warnings) -> MapObject:
    message = f"the block {quoted(block.kind)} is skipped, unless a mod reads it"
    warnings.add(block.head, "unknown_block", message)
    return MapObject(block.kind, tuple((line.key, *line.words) for line in block.lines))


def _counts(world: World, obstacles: int) -> dict[str, int]:
    return {
        "obstacles": obstacles,
        "faces": len([solid for solid in world.solids if solid.shape == "face"]),
        "bases": len(world.bases),
        "teleporters": len(world.teleporters),
        "links": sum(len(exits) for each in world.teleporters for exits in each.links),
        "zones": len(world.zones),
        "weapons": len(world.weapons),
    }
