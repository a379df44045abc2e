from tests.arena.kit import Given, tank
from warlog_engine import Dice
from warlog_games.arena.controls import Options

# Two walls with their gaps at opposite ends, and a pocket that faces the start.
MAZE = (
    "world;size 120;end;box;pos -20 -20 0;size 2 100 9;end;box;pos 30 20 0;size 2 100 9;end;"
    "box;pos -50 25 0;size 30 2 9;end;box;pos -50 -25 0;size 30 2 9;end"
)


def first_death(game, seats, seconds):
    while all(game.alive) and game.state.tick < 20 * seconds:
        options = Options(game.state.tick, 60, 60)
        plans = {seat: game.rules.bot(game.frame(seat), options, Dice(b"")) for seat in seats}
        game.events += game.rules.advance(game.state, plans, 60, game.table)
    return next(((each.seat, each.killer) for each in game.told("player_died")), None)


def test_the_bot_finds_its_way_through_a_maze_to_its_foe():
    assert first_death(Given(tank(-60), tank(70), world=MAZE), [1], 45) == (2, 1)


def test_the_bot_moves_until_no_teammate_is_in_its_line_of_fire():
    game = Given(tank(team="red"), tank(15, team="red"), tank(40, team="green"))

    assert first_death(game, [1], 6) == (3, 1)


def test_a_route_to_a_goal_that_is_walled_in_leads_straight_at_it():
    ring = "arc;pos 100 0 0;size 50 50 9;ratio 0.1;end"
    routes, goal = Given(tank(), world=ring).rules.venue.routes, (100.0, 0.0, 0.0)

    assert routes.next_stop((0.0, 0.0, 0.0), goal) == goal
    assert abs(routes.next_stop((0.0, 0.0, 0.0), (200.0, 0.0, 0.0))[1]) > 10
