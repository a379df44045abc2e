import zipfile
from io import BytesIO

import pytest

from tests.arena.kit import FIRE, Given, near, play_out, tank, world_of
from tests.shared_data import SHARED
from warlog_engine import OfflineGame, RefusalError
from warlog_engine.catalog import Catalog
from warlog_engine.verify import verify
from warlog_events.record import encode
from warlog_games.arena.game_type import ARENA

REAL = sorted((SHARED / "data" / "bzw").glob("*/*.bzw"))
INCOMPLETE = "gruesTowerDefense.bzw"
PLAYABLE = [path for path in REAL if path.name != INCOMPLETE]
TRIANGLE = "vertex 0 0 0;vertex 1 0 0;vertex 0 0 1"


def fault_of(text):
    with pytest.raises(RefusalError) as refusal:
        world_of(text)
    return refusal.value.faults[0].rule, refusal.value.faults[0].line


def named(path):
    return f"{path.parent.name}/{path.name}"


@pytest.mark.parametrize("path", PLAYABLE, ids=named)
def test_bots_play_a_minute_on_a_real_world_and_the_log_verifies(path):
    world = ARENA.read_map(path.read_bytes()).map

    game = play_out(OfflineGame(ARENA, world, {"time_limit_s": 60, "turn_ticks": 120}))

    assert (game.state.tick, [each.lives > 0 for each in game.state.tanks]) == (1200, [True, True])
    verify(game.export(), Catalog([ARENA], []))


@pytest.mark.parametrize("path", [p for p in PLAYABLE if p.stat().st_size < 1e6], ids=named)
def test_line_ends_letter_case_and_trailing_comments_change_nothing(path):
    clean = path.read_bytes()
    retyped = b"\r\n".join(line.upper() + b"\t# a note" for line in clean.splitlines())

    one, other = (encode(ARENA.read_map(data).map).lower() for data in (clean, retyped))

    assert one == other


def test_a_real_world_without_the_files_it_includes_is_refused_at_that_line(shared):
    text = (shared / "data" / "bzw" / "mybzflag" / INCOMPLETE).read_text().replace(";", "")

    assert fault_of(text) == ("missing_include", 185)


def test_included_files_come_in_an_archive_or_as_the_companion():
    main, part, archive = b"include maps/Part.bzw\nbox\nend", b"pyramid\nend", BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("world/main.bzw", main)
        files.writestr("world/maps/part.bzw", part)

    whole = world_of("pyramid;end;box;end")

    assert ARENA.read_map(archive.getvalue()).map == ARENA.read_map(main, part).map == whole


@pytest.mark.parametrize(
    ("shape", "x"),
    [
        ("box;pos 50 0 0;end", 20),
        ("meshbox;size 1 2 9;rot 90;shift 50 0 0;end", 48),
        ("meshpyr;pos 50 0 0;size 10 10 3.14;flipz;end", 45),
        ("arc;pos 50 0 0;end", 40),
        ("arc;pos 50 0 0;angle 90;rot -45;ratio 0.5;divisions 2;end", 55),
        ("cone;pos 50 0 0;size 10 10 3.14;end", 45),
        ("sphere;pos 50 0 1.57;radius 7;end", 43),
        ("tetra;vertex 40 -9 0;vertex 40 9 0;vertex 40 0 9;vertex 60 0 0;end", 40),
        (
            "mesh;vertex 0 -9 0;vertex 0 9 0;vertex 0 9 9;vertex 0 0 3;vertex 0 -9 9;shift 30 0 0;"
            "face;vertices 0 1 2 3 4;endface;drawInfo;lod;matref a;end;end;end;end",
            30,
        ),
        ("transform;name far;shift 70 0 0;end;box;shear 1 0 0;xform far;end", 41.57),
        ("define a;box;size 1 1 9;pos 0 -20 0;end;enddef;group a;size 2 2 2;rot 90;end", 38),
        ("box;pos 50 0 0;x- shootthrough;end", 80),
        ("define a;box;pos 50 0 0;end;enddef;group a;passable;end", 354.42),
    ],
)
def test_a_shot_stops_where_the_shape_begins(shape, x):
    assert Given(tank(), world=shape).run(70, **FIRE).told("shot_ended")[0].position[0] == near(x)


def test_options_become_settings():
    options = '-ms 4 -j +r # a note;+f gm{2} +f GM -srvmsg "-c # no";-set _tankspeed "2 * _boxBase"'

    settings = world_of(f"options;{options};-rabbit killer -mp 3,0,,2;end").settings

    assert settings == {
        "slots": 4,
        "jumping": True,
        "ricochet": True,
        "flags": {"GM": 3},
        "mode": "rabbit",
        "rabbit_choice": "killer",
        "variables": {"_tankSpeed": "2 * _boxbase"},
        "team_limits": {"rogue": 3, "red": 0, "blue": 2},
    }


def test_links_take_numbers_wildcards_and_the_names_of_groups():
    gates = "teleporter;end;define d;teleporter x;end;enddef;group d;end"

    first, second = world_of(f"{gates};link;from 1;to /d/0:x:*;end").teleporters

    assert (first.links, second.name) == (((), (2, 3)), "/d/0:x")


def test_what_is_skipped_is_named_with_its_line():
    text = b"box;shine 1;end;lava;end;box;pyramid;end;define a;group a;end;enddef;group a;end"

    warnings = [
        (each.rule, each.line) for each in ARENA.read_map(text.replace(b";", b"\n")).warnings
    ]

    assert warnings == [
        ("unknown_key", 2),
        ("unknown_block", 4),
        ("missing_end", 6),
        ("recursive_group", 10),
    ]


def doubling(times):
    levels = (f"define d{n + 1};group d{n};end;group d{n};end;enddef" for n in range(times))
    return f"define d0;box;end;enddef;{';'.join(levels)};group d{times};end"


@pytest.mark.parametrize(
    ("text", "rule", "line"),
    [
        ("box;pos 1 2 3", "missing_end", 1),
        ("box;end;end", "stray_end", 3),
        ("define a;box;end", "missing_end", 1),
        ("box;pos 1,5 2 3;end", "malformed", 2),
        ("box;size 1 2;end", "malformed", 2),
        ("box;size 1 nan 1e999;end", "out_of_range", 2),
        (f"mesh;{TRIANGLE};face;vertices 0 1 3;endface;end", "out_of_range", 6),
        (f"mesh;{TRIANGLE};face;vertices 0 1 2;end", "missing_end", 5),
        ("teleporter;spin 30 1 0 0;end", "unsupported_geometry", 1),
        ("base;end", "malformed", 1),
        ("options;-j;-set _gravity 5;end", "invalid_variable", 3),
        ("sphere;divisions 5000;end", "too_large", 1),
        ("include /etc/hostname", "missing_include", 1),
        pytest.param(f"box;rot {'1' * 500_000}x;end", "malformed", 2, id="a long number"),
        pytest.param("\r" * 500_000 + "box", "missing_end", 500_001, id="many line ends"),
        pytest.param(f'options;-mp 1 "{" " * 500_000}x";end', "malformed", 2, id="a long gap"),
        pytest.param(f"options;{'-j ' * 10_001};end", "too_large", 2, id="many switches"),
        pytest.param(f"box;name {'n' * 201};end", "too_large", 2, id="a long name"),
        pytest.param(
            f"define a;teleporter;end;enddef;group a;name {'n' * 200};end",
            "too_large",
            2,
            id="a long name in all",
        ),
        ("Dear reader", "unknown_format", None),
    ],
)
def test_a_fault_is_named_with_its_line(text, rule, line):
    assert fault_of(text) == (rule, line)


def test_the_last_of_many_definitions_of_a_name_counts():
    redefined = "material;end;" * 5000 + "define a;box;end;enddef;" * 5000

    world = world_of(f"{redefined}define a;pyramid;end;enddef;group a;end")

    assert [solid.shape for solid in world.solids] == ["pyramid"]


def test_an_archive_that_cannot_be_unpacked_within_bounds_is_refused():
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_BZIP2) as files:
        files.writestr("main.bzw", b"box\nend")

    with pytest.raises(RefusalError, match="stored or deflated"):
        ARENA.read_map(archive.getvalue())


def test_groups_that_multiply_past_the_limit_are_refused():
    assert len(world_of(doubling(5)).solids) == 32
    assert fault_of(doubling(40))[0] == "too_large"
