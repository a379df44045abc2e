from tests.conquest.hooks.samples import mod
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, INDIA, PERU, RED, given_live, held, neutral
from tests.conquest.mods.meddling import armies_on, veto
from warlog_games.conquest.events import OrderSkipped
from warlog_games.conquest.mods.deployment_limit import DeploymentLimit
from warlog_games.conquest.orders import Deploy, Move

EMPIRE = {
    "peru": held(RED, 0),
    "brazil": held(RED, 0),
    "egypt": held(RED, 0),
    "india": held(BLUE, 0),
}


def deployed(*deploys, others=(), **settings):
    """Blue earns as much, and puts it on India."""
    income = sum(deploy.armies for deploy in deploys)
    game = given_live(
        [DeploymentLimit, *others], **EMPIRE, refuges=False, base_income=income, **settings
    )
    game.when(red=deploys, blue=[Deploy(INDIA, income)])
    return game


def test_the_surplus_fills_the_other_territories_in_the_order_of_their_ids():
    assert armies_on(deployed(Deploy(EGYPT, 12)), PERU, BRAZIL, EGYPT) == [5, 2, 5]


def test_what_fits_nowhere_is_lost_and_the_player_is_told():
    game = deployed(Deploy(EGYPT, 17))

    assert armies_on(game, PERU, BRAZIL, EGYPT, INDIA) == [5, 5, 5, 5]
    assert game.told(RED).of(OrderSkipped)[0].message.endswith("no room anywhere for 2.")


def test_the_limit_is_for_one_round():
    game = deployed(Deploy(PERU, 5))

    game.when(red=[Deploy(PERU, 5)], blue=[Deploy(INDIA, 5)])

    assert game.at(PERU) == held(RED, 10)


def test_a_deploy_on_a_full_territory_goes_elsewhere_whole():
    game = deployed(Deploy(EGYPT, 10), Deploy(PERU, 3))

    assert armies_on(game, PERU, BRAZIL, EGYPT) == [5, 3, 5]


def test_the_surplus_is_not_sent_back_to_its_own_territory():
    assert armies_on(deployed(Deploy(PERU, 8)), PERU, BRAZIL, EGYPT) == [5, 3, 0]


def test_a_deploy_that_a_later_mod_skips_takes_no_room():
    game = deployed(Deploy(PERU, 4), Deploy(BRAZIL, 8), others=[veto(Deploy(PERU, 4))])

    assert armies_on(game, PERU, BRAZIL, EGYPT) == [3, 5, 0]


def test_lost_armies_cost_no_gold():
    game = deployed(Deploy(PERU, 17), commerce={"armies_per_price_step": 0})

    assert game.player(RED).gold == 2 + 17


def test_the_surplus_of_a_late_deploy_reaches_land_taken_in_that_round():
    late = mod(on_turn_end=lambda call: call.add_order(RED, Deploy(PERU, 2)))
    game = given_live(
        [DeploymentLimit, late],
        peru=held(RED, 9),
        brazil=neutral(0),
        egypt=held(BLUE, 1),
        refuges=False,
        base_income=6,
    )

    game.when(red=[Deploy(PERU, 6), Move(PERU, BRAZIL, 1)], blue=[Deploy(EGYPT, 6)])

    assert game.at(BRAZIL) == held(RED, 3)
