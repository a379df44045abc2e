import msgspec
import pytest

from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    EGYPT,
    INDIA,
    PERU,
    RED,
    SIAM,
    given_live,
    held,
    neutral,
)
from tests.conquest.mods.meddling import at_turn_end, tanks
from warlog_engine import RefusalError
from warlog_games.conquest.actions import ModMessage
from warlog_games.conquest.modding import TerritoryChange
from warlog_games.conquest.mods.pestilence import Pestilence
from warlog_games.conquest.orders import Deploy

PLAGUE = Pestilence, {"strength": 2}
SICK = {
    "peru": held(RED, 9),
    "brazil": held(RED, 2),
    "egypt": neutral(2),
    "india": held(RED, 1),
    "siam": held(BLUE, 9),
    "refuges": False,
}


def draft(game):
    reply = game.act(RED, ModMessage("pestilence", {"type": "draft_deploys"}))
    return msgspec.convert(reply["orders"], list[Deploy]), reply["left_out"]


def test_players_lose_armies_everywhere_and_the_land_that_is_left_empty():
    game = given_live([PLAGUE], **SICK)

    game.when()

    assert [game.at(land) for land in (PERU, BRAZIL, EGYPT, INDIA, SIAM)] == [
        held(RED, 7),
        neutral(0),
        neutral(2),
        neutral(0),
        held(BLUE, 7),
    ]


def test_a_special_unit_holds_an_empty_territory():
    game = given_live([tanks(india=RED), PLAGUE], **SICK | {"brazil": held(RED, 2, commander=True)})

    game.when()

    assert [game.at(BRAZIL), game.at(INDIA)] == [held(RED, 0, commander=True), held(RED, 0)]


def test_armies_that_an_earlier_mod_adds_at_the_end_count():
    game = given_live([at_turn_end(TerritoryChange(INDIA, add_armies=5)), PLAGUE], **SICK)

    game.when()

    assert game.at(INDIA) == held(RED, 4)


def test_a_negative_strength_is_refused():
    with pytest.raises(RefusalError, match="strength"):
        given_live([(Pestilence, {"strength": -1})], **SICK)


def test_the_draft_makes_up_for_the_deaths_wherever_no_special_unit_stands():
    game = given_live([tanks(india=RED), PLAGUE], **SICK, base_income=20)

    assert draft(game) == ([Deploy(PERU, 2), Deploy(BRAZIL, 2)], 0)


@pytest.mark.parametrize(
    "economy", [{"base_income": 5}, {"base_income": 7, "commerce": {"armies_per_price_step": 2}}]
)
def test_the_draft_stays_within_the_income_and_saves_the_dying_first(economy):
    game = given_live([PLAGUE], **SICK, **economy)

    assert draft(game) == ([Deploy(BRAZIL, 2), Deploy(INDIA, 2)], 1)


def test_the_draft_keeps_a_bonuss_local_armies_inside_it():
    game = given_live(
        [PLAGUE], **SICK, base_income=2, bonuses=[(6, [PERU])], local_deployments=True
    )

    assert draft(game) == ([Deploy(PERU, 2), Deploy(BRAZIL, 2)], 1)


def test_any_other_message_is_refused():
    game = given_live([PLAGUE], **SICK)

    with pytest.raises(RefusalError, match="draft_deploys"):
        game.act(RED, ModMessage("pestilence", {"type": "cure"}))
