"""Seeded random games, on boards that a mod changes at random."""

import copy
import random

import pytest
from msgspec.structs import replace

from tests.conquest.hooks.chaos import chaotic_game, random_contents, random_unit
from tests.conquest.hooks.samples import mod
from tests.conquest.kit import RED, LiveGame
from tests.conquest.random_games import random_map
from tests.conquest.random_player import random_orders
from warlog_engine import Dice, Viewer
from warlog_engine.verify import verify
from warlog_events.record import encode
from warlog_games.conquest import events, orders
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.modding import FogMod

SHOWN = {"fogged": 0, "owner_only": 1, "visible": 2}
BESIDE_AND_FAR = {"none": "22", "light": "21", "dense": "11", "normal": "20", "heavy": "10"}


def rounds(game, rng, count):
    """Plays them, by bot or at random, and yields the referee's view before each and its events."""
    while not game.finished and game.turn <= count:
        turn, before = game.turn, game.view()
        while game.turn == turn and game.awaited:
            seat = game.awaited[0]
            at_random = random_orders(game.rules, game.view(seat), game.options(seat), rng)
            game.commit(seat, rng.choice([at_random, game.bot_orders(seat)]))
        assert not game.report(turn).mod_failures
        yield before, game.told(turn=turn)


def units_after(view, reports):
    """Where each unit stands, and its health, from a view and the reports alone."""
    posts = {unit.id: (land.id, unit.health) for land in view.territories for unit in land.units}
    for told in reports:
        if isinstance(told, events.TerritoryChanged):
            posts = {unit: post for unit, post in posts.items() if post[0] != told.territory}
            posts |= {unit.id: (told.territory, unit.health) for unit in told.units}
        elif isinstance(told, events.Attacked | events.Transferred | events.Airlifted):
            assert all(posts[unit.id] == (told.source, unit.health) for unit in told.units)
            if getattr(told, "captured", True):
                posts |= {unit.id: (told.target, unit.health) for unit in told.units}
        if isinstance(told, events.Attacked):
            posts |= {unit: (posts[unit][0], posts[unit][1] - hurt) for unit, hurt in told.wounds}
            for unit in told.attacking_units_killed + told.defending_units_killed:
                del posts[unit.id]
    return posts


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.long(after=6)
def test_bots_play_legally_the_reports_account_for_every_unit_and_the_game_verifies(seed):
    game, rng = chaotic_game(seed)

    for before, told in rounds(game, rng, 8):
        assert before.phase == "picks" or units_after(before, told) == units_after(game.view(), [])

    assert bytes(verify(game.export()).game.state) == encode(game.state)


def expected_detail(game, truth, seat, land):
    """The rules of sight, worked out apart from the rules' own code: 2 is all and 1 the owner."""
    settings, atlas = game.rules.settings, game.rules.atlas
    side = next((team for team in settings.teams if seat in team), (seat,))
    plays = [card.play for card in truth.active_cards if card.seat in side]
    spying = [
        orders.Spy(land.owner),
        *map(orders.Reconnaissance, (land.id, *atlas.beside(land.id))),
    ]
    inside = [bonus.id for bonus in atlas.bonuses.values() if land.id in bonus.territories]
    is_spied = any(play in plays for play in [*spying, *map(orders.Surveillance, inside)])
    fogs = [
        (fog.priority, -SHOWN[fog.level])
        for fog in game.state.fog_mods.values()
        if land.id in fog.territories or fog.land_of == land.owner
        if fog.seats is None or seat in fog.seats
    ]
    is_beside = any(t.owner in side for t in truth.territories if t.id in atlas.beside(land.id))
    usual = int(BESIDE_AND_FAR.get(settings.fog, "00")[not is_beside])
    priority, thickness = max(fogs, default=(0, -usual))
    is_revealed = any(unit.visible_to_all for unit in land.units)
    sights = ((land.owner in side, 9_000), (is_revealed, 6_000), (is_spied, 3_000))
    return 2 if any(sees and priority < bound for sees, bound in sights) else -thickness


@pytest.mark.parametrize("seed", range(100, 112))
def test_views_follow_the_priorities_of_fog_mods(seed):
    game, rng = chaotic_game(seed)

    for _ in rounds(game, rng, 5):
        truth = game.view()
        for seat in [None, *game.awaited]:
            seen = game.view(Viewer(seat)).territories
            details = [(land.owner is not None) + (land.armies is not None) for land in seen]
            assert details == [expected_detail(game, truth, seat, t) for t in truth.territories]


def other_world(game, viewer, rng):
    """A state with other armies, cities, structures and units wherever the viewer sees none."""
    state, lands = copy.deepcopy(game.state), game.view(viewer).territories
    hidden = [(place, land.id) for place, land in enumerate(lands) if land.armies is None]
    # The seat's own income is told to it, and follows from its cities and, with a cap, its armies.
    for place, land in hidden:
        if state.owners[place] != viewer.seat:
            state.armies[place] += rng.randint(0, 9)
            state.cities[place] += rng.randint(0, 2)
        state.structures[land] = {"vault": rng.randint(1, 9)}
        unit = random_unit(rng, f"hidden {land}", [0])
        state.units[land] = () if unit.visible_to_all else (unit,)
    for player in state.players:
        own = [land for place, land in hidden if state.owners[place] == player.seat]
        player.commander = rng.choice(own) if player.commander in own else player.commander
        if player.seat != viewer.seat:
            player.income_changes = [replace(each, message="?") for each in player.income_changes]
    return state


def probes(game, rng):
    """Orders, legal or not, that name every territory and every unit."""
    ids = game.rules.atlas.ids
    units = [unit.id for standing in game.state.units.values() for unit in standing]
    listed = [kind(land) for land in ids for kind in (orders.Bomb, orders.Blockade)]
    listed += [orders.Gift(land, rng.randint(1, 2)) for land in ids]
    for source, target in sorted(game.rules.atlas.borders):
        force = {"commander": rng.random() < 0.3, "units": (rng.choice([*units, "nobody"]),)}
        listed += [orders.Move(source, target, **force), orders.Airlift(source, target, **force)]
    return rng.sample(listed, len(listed))


def all_that_is_shown(rules, state, viewer, listed):
    view = rules.view(state, viewer)
    shown = [view, rules.standings(state, viewer)]
    if seat := viewer.seat:
        options = rules.options(state, seat, {})
        shown += [options, rules.bot(view, options, Dice(b"hint"))]
        shown += [rules.check_orders(state, seat, [order], {}) for order in listed]
    return encode(shown)


@pytest.mark.parametrize("seed", range(200, 210))
def test_two_worlds_that_differ_only_under_fog_mods_look_the_same(seed):
    game, rng = chaotic_game(seed)

    for _ in rounds(game, rng, 3):
        listed = probes(game, rng)[:60]
        for viewer in map(Viewer, [None, *game.awaited]):
            worlds = game.state, other_world(game, viewer, rng)
            ours, theirs = (all_that_is_shown(game.rules, each, viewer, listed) for each in worlds)
            assert ours == theirs


def game_behind_a_curtain(seed, secret):
    """Red sees only its own land. All that goes on elsewhere depends on the secret."""
    public, rng = random.Random(seed), random.Random(secret)
    dark = []

    def draw_curtain(call):
        dark.extend(land for land in call.game.territories if call.game.owner(land) != RED)
        call.edit(FogMod("curtain", "fogged", 6_000, tuple(dark), seats=(RED,), message="Dark"))

    def meddle(call):
        changes = [random_contents(rng, land, [0]) for land in rng.sample(dark, 6)]
        call.add_event("Secret", *changes, visible_to=[])

    fog = public.choice(["none", "light", "normal"])
    settings = {"fog": fog, "commerce": {}, "starts_per_seat": 2, "luck_percent": 50}
    curtain = mod(on_start_game=draw_curtain, on_turn_start=meddle)
    game = LiveGame(CONQUEST, random_map(public), settings, seats=3, mods=[(curtain, {})])
    for _ in range(3):
        for seat in (2, 3):
            listed = random_orders(game.rules, game.view(seat), game.options(seat), rng)
            moves = [order for order in listed if isinstance(order, orders.Move)]
            raids = [move for move in moves if game.at(move.target).owner not in (0, seat)]
            game.commit(seat, [order for order in listed if order not in raids])
        game.when()
    return game


@pytest.mark.parametrize("seed", range(300, 306))
def test_what_goes_on_under_a_fog_mod_changes_nothing_that_a_viewer_is_told(seed):
    one, other = game_behind_a_curtain(seed, "one"), game_behind_a_curtain(seed, "other")

    for turn in (1, 2, 3):
        assert one.told(turn=turn) != other.told(turn=turn)
        assert one.told(RED, turn) == other.told(RED, turn)
    shown = [all_that_is_shown(game.rules, game.state, Viewer(RED), []) for game in (one, other)]
    assert shown[0] == shown[1]
