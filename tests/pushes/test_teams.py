"""Who reads a seat's team chat, in the game types whose teams are part of the state."""

from tests.arena import kit as arena
from tests.campaign import kit as campaign
from tests.nations import kit as nations


def teams(scene, seats):
    assert not scene.rules.teammates(None, 1)
    return [sorted({*scene.rules.teammates(scene.state, seat)} - {seat}) for seat in seats]


def test_nations_talk_with_their_allies_and_not_with_their_allies_allies():
    scene = nations.Scene()
    scene.allied("Red", "Blue")
    scene.allied("Blue", "Green")

    assert teams(scene, range(1, 5)) == [[2], [1, 3], [2], []]


def test_a_campaigns_sides_talk_among_themselves():
    assert teams(campaign.Scene(), campaign.SEATS) == [[3, 5], [4], [1, 5], [2], [1, 3], []]


def test_tanks_of_one_colour_are_a_team_and_rogues_are_none():
    colours = ("red", "red", "blue", "rogue", "rogue")
    scene = arena.Given(*(arena.tank(x=20 * n, team=team) for n, team in enumerate(colours)))

    assert teams(scene, range(1, 6)) == [[2], [1], [], [], []]
