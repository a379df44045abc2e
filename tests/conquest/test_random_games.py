"""Seeded random games over random settings."""

import copy
import random
from collections import Counter

import pytest

from tests.conquest.kit import LiveGame, Position
from tests.conquest.random_games import random_map, random_settings
from tests.conquest.random_player import random_orders
from warlog_engine import SPECTATOR, Commitment, Viewer
from warlog_engine.verify import verify
from warlog_events.record import encode
from warlog_games.conquest import actions, events, orders
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.state import HeldCards

ROUNDS = 14


def random_position(seed):
    rng = random.Random(seed)
    seats = rng.randint(2, 5)
    return Position(random_map(rng), random_settings(rng, seats), seats, seed=seed), rng


def everyones_orders(game, rng):
    lists = {}
    for due in game.prompt.awaited:
        options = game.options(due.seat, others=lists)
        lists[due.seat] = random_orders(game.rules, game.view(due.seat), options, rng)
    return lists


def board_after(view, reports):
    """The owners and armies that follow from a view and the reports alone."""
    owners = {land.id: land.owner for land in view.territories}
    armies = Counter({land.id: land.armies for land in view.territories})
    for told in reports:
        match told:
            case events.OwnerChanged():
                owners[told.territory] = told.owner
            case events.Deployed():
                armies[told.territory] += told.armies
            case events.Bombed():
                armies[told.territory] -= told.armies_killed
            case events.Blockaded():
                armies[told.territory] = told.armies
            case events.Transferred() | events.Airlifted():
                armies[told.source] -= told.armies
                armies[told.target] += told.armies
            case events.Attacked():
                moved_in = told.armies - told.attackers_killed if told.captured else 0
                armies[told.source] -= told.attackers_killed + moved_in
                armies[told.target] += moved_in - told.defenders_killed
        assert min(armies.values()) >= 0
    return [(land, owners[land], armies[land]) for land in owners]


def expected_sight(game, seat):
    """The fog table, worked out apart from the rules' own code: 2 is all and 1 the owner."""
    adjacent, far = {
        "none": (2, 2),
        "light": (2, 1),
        "dense": (1, 1),
        "normal": (2, 0),
        "heavy": (1, 0),
        "complete": (0, 0),
    }[game.settings.fog]
    side = next((team for team in game.settings.teams if seat in team), (seat,))
    truth = game.view()
    borders = {(land.id, other) for land in game.map.territories for other in land.neighbours}
    borders |= {(b, a) for a, b in borders}
    own = {land.id for land in truth.territories if land.owner in side}
    sight = {land.id: far for land in truth.territories}
    sight |= {b: adjacent for a, b in borders if a in own} | dict.fromkeys(own, 2)
    for play in [card.play for card in truth.active_cards if card.seat in side]:
        match play:
            case orders.Spy():
                sight |= {land.id: 2 for land in truth.territories if land.owner == play.seat}
            case orders.Reconnaissance():
                sight |= {b: 2 for a, b in borders if a == play.territory} | {play.territory: 2}
            case orders.Surveillance():
                sight |= dict.fromkeys(game.map.bonuses[play.bonus].territories, 2)
    return sight


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.long(after=20)
def test_the_events_account_for_every_army_and_views_follow_the_fog(seed):
    game, rng = random_position(seed)

    while game.prompt and game.state.round <= ROUNDS:
        before = game.view()
        reports = game.play(everyones_orders(game, rng))

        after = game.view()
        board = [(land.id, land.owner, land.armies) for land in after.territories]
        assert before.phase == "picks" or board_after(before, reports) == board
        playing = {player.seat for player in after.players if player.status == "playing"}
        assert {land.owner for land in after.territories} - {0} == playing
        leaders = [land.owner for land in after.territories if land.commander]
        assert sorted(leaders) == (sorted(playing) if game.settings.commanders else [])
        assert all(player.gold >= 0 for player in game.state.players)
        for seat in [None, *playing]:
            seen = game.view(Viewer(seat)).territories
            sight = {land.id: (land.owner is not None) + (land.armies is not None) for land in seen}
            assert sight == expected_sight(game, seat)


@pytest.mark.parametrize("seed", range(100, 112))
def test_a_random_game_with_surrenders_verifies_from_its_export(seed):
    rng = random.Random(seed)
    seats = rng.randint(2, 5)
    game = LiveGame(CONQUEST, random_map(rng), random_settings(rng, seats), seats=seats)

    while not game.finished and game.turn <= ROUNDS:
        seat = rng.choice(game.awaited)
        options = game.options(seat)
        if "surrender" in options.actions and rng.random() < 0.04:
            game.act(seat, actions.Surrender())
        else:
            game.commit(seat, random_orders(game.rules, game.view(Viewer(seat)), options, rng))

    verified = verify(game.export())
    assert bytes(verified.game.state) == encode(game.state)


def other_world(game, viewer, rng):
    """A copy that differs in all that the viewer cannot see."""
    world = copy.copy(game)
    world.state = state = copy.deepcopy(game.state)
    view = game.view(viewer)
    side = {player.seat for player in view.players if player.income is not None}
    strangers = [0, *(p.seat for p in view.players if p.status == "playing" and p.seat not in side)]
    guarded = {player.commander for player in state.players}
    if any(isinstance(card.play, orders.Spy) for card in view.active_cards):
        strangers = []
    changed = set()
    for place, land in enumerate(view.territories):
        if land.armies is None and rng.random() < 0.5:
            state.armies[place] += rng.randint(1, 9)
            changed.add(land.id)
        if land.owner is None and land.id in changed - guarded and strangers:
            state.owners[place] = rng.choice(strangers)
    hidden_hands = {player.seat for player in view.players if player.hand is None}
    for hand in state.hands:
        if hand.side in hidden_hands:
            hand.cards, hand.pieces = [HeldCards("bomb", 0, rng.randint(1, 3))], {}
    for player, seen in zip(state.players, view.players, strict=True):
        player.gold += rng.randint(0, 9) if seen.gold is None else 0
    if view.move_order is None:
        rng.shuffle(state.move_order)
    return world


def all_that_is_shown(game, viewer, probes):
    shown = [game.view(viewer), game.standings(viewer)]
    if seat := viewer.seat:
        shown += [game.options(seat), game.rules.check_orders(game.state, seat, probes, {})]
    return encode(shown)


def probing_orders(game, rng):
    """Orders, legal or not, that name every territory."""
    ids = [land.id for land in game.map.territories]
    kinds = [orders.Bomb, orders.Blockade, orders.BuildCities, orders.Reconnaissance]
    probes = [kind(land) for land in ids for kind in kinds]
    probes += [orders.Airlift(rng.choice(ids), land, 1, commander=True) for land in ids]
    probes += [orders.Move(*border, 1, commander=True) for border in game.rules.atlas.borders]
    rng.shuffle(probes)
    return probes


@pytest.mark.parametrize("seed", range(200, 230))
def test_two_worlds_that_differ_only_in_the_fog_look_the_same(seed):
    game, rng = random_position(seed)

    while game.prompt and game.state.round <= 6:
        probes = probing_orders(game, rng)
        for viewer in [SPECTATOR, *(Viewer(due.seat) for due in game.prompt.awaited)]:
            world = other_world(game, viewer, rng)
            shown = all_that_is_shown(game, viewer, probes)
            assert all_that_is_shown(world, viewer, probes) == shown
        game.play(everyones_orders(game, rng))


def with_hidden_battles(game, viewer, rng):
    """Orders for the others, all between territories that the viewer cannot see."""
    dark = {land.id for land in game.view(viewer).territories if land.owner is None}
    return {
        due.seat: [
            orders.Move(source.territory, target, rng.randint(1, 9))
            for source in game.options(due.seat).sources
            for target in source.targets
            if {source.territory, target} <= dark and game.at(target).owner in (0, due.seat)
        ]
        for due in game.prompt.awaited
    }


@pytest.mark.parametrize("seed", range(300, 320))
def test_battles_in_the_fog_change_nothing_that_a_viewer_is_told(seed):
    rng = random.Random(seed)
    settings = {
        "luck_percent": 100,
        "rounding": "weighted_random",
        "start_armies": 12,
        "cards": {"bomb": {"pieces": 2}, "spy": {"pieces": 2}, "gift": {"pieces": 2}},
        "pieces_per_turn": 5,
    }
    quiet = Position(random_map(rng, bonuses=30), settings, seats=3, seed=seed)
    noisy = copy.copy(quiet)
    noisy.state = copy.deepcopy(quiet.state)
    own = random_orders(quiet.rules, quiet.view(3), quiet.options(3), rng)
    in_reach = {land.id for land in quiet.view(3).territories if land.owner is not None}
    beyond = {far for land in in_reach for far in quiet.rules.atlas.beside(land)}
    hidden = {
        seat: [move for move in moves if not {move.source, move.target} & beyond]
        for seat, moves in with_hidden_battles(quiet, Viewer(3), rng).items()
    }

    for world, others in ((quiet, {1: [], 2: []}), (noisy, hidden)):
        lists = {seat: Commitment(listed) for seat, listed in (others | {3: own}).items()}
        world.resolve(lists)

    assert noisy.told() != quiet.told()
    assert noisy.told(3) == quiet.told(3)
    assert all_that_is_shown(noisy, Viewer(3), own) == all_that_is_shown(quiet, Viewer(3), own)
