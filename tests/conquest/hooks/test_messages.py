from tests.conquest.hooks.samples import FRONT, mod
from tests.conquest.kit import (
    BLUE,
    BRAZIL,
    GREEN,
    PERU,
    RED,
    given_live,
    refusal,
)
from warlog_games.conquest.actions import ModMessage, Surrender, VoteToEnd
from warlog_games.conquest.events import (
    Announced,
    Deployed,
)
from warlog_games.conquest.modding import FogMod, GoldChange, LiftFog, TerritoryChange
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


def test_a_mod_knows_who_has_committed():
    game = given_live([mod(on_message=lambda call: call.reply({"in": [*call.committed]}))], **FRONT)
    game.commit(BLUE, [])

    assert game.act(RED, ModMessage("test", {})) == {"in": [BLUE]}


def test_a_message_can_set_gold_and_lay_and_lift_fog_at_once():
    def bribe(call):
        fog = FogMod("bribe", "visible", 1, (BRAZIL,), seats=(call.seat,))
        call.edit(GoldChange(call.seat, gold=7), fog if call.payload["on"] else LiftFog("bribe"))

    game = given_live([mod(on_message=bribe)], **FRONT, fog="complete", commerce={})

    game.act(RED, ModMessage("test", {"on": True}))
    assert (game.at(BRAZIL, RED).armies, game.options(RED).gold) == (3, 7)

    game.act(RED, ModMessage("test", {"on": False}))
    assert game.at(BRAZIL, RED).armies is None


def test_a_message_cannot_change_the_board():
    game = given_live([mod(on_message=lambda call: call.edit(TerritoryChange(PERU, 0)))], **FRONT)

    game.act(RED, ModMessage("test", {}))
    game.when()

    assert game.failures() == ["EffectError: Edit is not allowed in on_message"]
    assert game.at(PERU).owner == RED


def test_a_seat_that_is_out_may_still_send_messages_but_receives_no_gold():
    def pension(call):
        call.add_gold(call.seat, 5)
        call.reply({"gold": call.game.gold(call.seat), "status": call.game.status(call.seat)})

    game = given_live([mod(on_message=pension)], **FRONT, seats=3, commerce={})
    game.act(GREEN, Surrender())

    assert game.act(GREEN, ModMessage("test", {})) == {"gold": 0, "status": "surrendered"}
    assert refusal(game.act, GREEN, VoteToEnd()) == "not_playing"
