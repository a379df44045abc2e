from xml.etree import ElementTree

from tests.conquest.maps import samples
from tests.conquest.maps.samples import SVG, WARZONE, changed, read
from tests.conquest.maps.shapes import bordering_pairs
from warlog_games.conquest.maps.drawing import draw_svg
from warlog_games.conquest.maps.generator import generate_map
from warlog_games.conquest.maps.model import Map, Territory


def picture(game_map):
    return ElementTree.fromstring(draw_svg(game_map))


def territories(root):
    return {
        int(each.get("id").removeprefix("Territory_")): each for each in root.iterfind(".//*[@id]")
    }


def border_lines(root):
    lines = root.find(".//*[@class='borders']/*")
    return [] if lines is None else lines.get("d").split("M")[1:]


def test_a_map_without_shapes_is_drawn_as_discs_with_a_line_for_each_border():
    root = picture(read(samples.DOMINATION).map)

    assert [(each.get("cx"), each.get("cy")) for each in territories(root).values()] == [
        ("40", "40"),
        ("140", "40"),
        ("90", "120"),
        ("90", "200"),
    ]
    assert border_lines(root) == ["40 40L140 40", "40 40L90 120", "140 40L90 120", "90 120L90 200"]


def test_only_the_borders_that_shapes_do_not_show_get_a_line():
    assert border_lines(picture(read(WARZONE, SVG).map)) == ["110 160L110 200"]
    assert border_lines(picture(generate_map(40, seed=1))) == []


def test_a_one_way_border_gets_an_arrow_even_between_touching_shapes():
    one_way = changed(WARZONE, '"connectedTo": [2, 3]', '"connectedTo": [3]')

    root = picture(read(one_way, SVG).map)

    assert "130 60L90 60" in border_lines(root)
    assert root.find(".//*[@class='arrows']").get("d").startswith("M90 60L")


def test_each_bonus_has_one_colour_that_its_neighbours_lack():
    game_map = generate_map(150, seed=2)
    bonus_of = {member: bonus.id for bonus in game_map.bonuses for member in bonus.territories}

    fills = {key: each.get("fill") for key, each in territories(picture(game_map)).items()}

    for one, other in bordering_pairs(game_map):
        assert (fills[one] == fills[other]) == (bonus_of[one] == bonus_of[other])


def test_names_are_escaped_wherever_they_appear():
    name = "<script>&</script>"
    text = WARZONE.replace("Dune", name).replace("Shore", name).replace("Little Vale", name)

    root = picture(read(text).map)

    assert not [each for each in root.iter() if each.tag.endswith("script")]
    assert sum(name in (each.text or "") for each in root.iter()) == 5


def test_a_map_that_was_never_placed_is_laid_out_for_drawing():
    game_map = Map("Pair", (Territory(1, "Up", (2,)), Territory(2, "Down", (1,))))

    discs = territories(picture(game_map)).values()

    assert len({(each.get("cx"), each.get("cy")) for each in discs}) == 2
