from tests.conquest.hooks.samples import FRONT, mod
from tests.conquest.kit import (
    BLUE,
    GREEN,
    PERU,
    RED,
    given_live,
    refusal,
)
from warlog_games.conquest.actions import ModMessage
from warlog_games.conquest.events import (
    Announced,
    Deployed,
)
from warlog_games.conquest.orders import Deploy


def gift_gold(call):
    gold = call.payload["gold"]
    call.add_gold(call.seat, -gold)
    call.add_gold(BLUE, gold)
    call.announce("A gift", visible_to=[BLUE])
    call.reply({"left": call.game.gold(call.seat)})
    if gold <= 0:
        call.refuse("Give something.")


def bankers():
    bystander = mod("other", on_message=lambda call: call.refuse("Not for me."))
    return given_live(
        [bystander, mod(on_message=gift_gold)], **FRONT, seats=3, commerce={}, base_income=5
    )


def test_a_message_reaches_one_mod_at_once_and_gets_its_reply():
    game = bankers()

    assert game.act(RED, ModMessage("test", {"gold": 2})) == {"left": 3}

    assert game.options(BLUE).gold == 7
    game.when()
    assert [len(game.told(seat).of(Announced)) for seat in (RED, BLUE, GREEN)] == [1, 1, 0]


def test_a_refused_message_changes_nothing():
    game = bankers()

    assert refusal(game.act, RED, ModMessage("test", {"gold": -2})) == "refused_by_mod"
    assert refusal(game.act, RED, ModMessage("test", {"gold": "9" * 70_000})) == "message_too_large"
    assert game.options(BLUE).gold == 5


def test_gold_given_away_after_committing_cannot_also_be_spent():
    game = bankers()
    game.commit(RED, [Deploy(PERU, 5)])

    game.act(RED, ModMessage("test", {"gold": 2}))

    game.when().then(Deployed(RED, PERU, 3))
