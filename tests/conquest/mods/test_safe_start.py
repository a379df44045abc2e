from tests.conquest.hooks.samples import FRONT, INVASION
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, INDIA, PERU, RED, cards, given_live, held
from warlog_engine.catalog import Catalog
from warlog_engine.verify import verify
from warlog_games.conquest.events import OrderSkipped, OwnerChanged
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.mods.safe_start import SafeStart
from warlog_games.conquest.orders import Bomb, Move


def test_safe_start_skips_attacks_on_players_for_its_rounds():
    game = given_live([(SafeStart, {"turns": 2})], **FRONT)
    skipped = OrderSkipped(
        RED, INVASION, "safe-start", "Players cannot attack each other until round 3."
    )

    game.when(red=[INVASION]).then(skipped)
    game.when(red=[INVASION]).then(skipped)
    game.when(red=[INVASION]).then(OwnerChanged(BRAZIL, RED))

    assert verify(game.export(), Catalog([CONQUEST], [SafeStart]), deep=True).transcripts_rerun == 3


def test_safe_start_allows_transfers_bombs_and_attacks_on_neutrals():
    game = given_live([SafeStart], **FRONT, cards=cards("bomb"))

    game.when(red=[Bomb(BRAZIL), Move(PERU, INDIA, 2), Move(PERU, EGYPT, 3)])

    assert [game.at(land) for land in (BRAZIL, INDIA, EGYPT)] == [
        held(BLUE, 1),
        held(RED, 3),
        held(RED, 2),
    ]


def test_safe_start_protects_a_neutral_that_a_player_has_just_taken():
    game = given_live([SafeStart], **FRONT)

    told = game.when(red=[Move(PERU, EGYPT, 3)], blue=[Move(BRAZIL, EGYPT, 2)])

    assert [each.seat for each in told.of(OrderSkipped)] == [BLUE]
