import copy
import random

import pytest

from tests.conquest.warzone.feed_writer import random_feed
from tests.conquest.warzone.samples import (
    ANN,
    BOB,
    ROW,
    deploy,
    feed,
    lucky_capture,
    saved,
    standing,
)
from warlog_engine import RefusalError
from warlog_engine.catalog import Catalog
from warlog_engine.verify import verify
from warlog_games.conquest.warzone.draws import WarzoneDraws
from warlog_games.conquest.warzone.importing import Mismatch, import_game, read_game

NO_CHANCE = {
    "LuckModifier": 0,
    "RoundingMode": "StraightRound",
    "MoveOrder": "Cycle",
    "NumberOfCardsToReceiveEachTurn": 0,
}
CARD = {"NumPieces": 2, "InitialPieces": 0, "MinimumPiecesPerTurn": 0, "Weight": 1.0}


def mismatches(document, game_map=None):
    return import_game(saved(document), game_map).mismatches


def refusal(document):
    with pytest.raises(RefusalError) as refused:
        import_game(saved(document))
    return refused.value


def transition(player, state):
    return {"type": "GameOrderStateTransition", "playerID": player, "newState": state}


def receive(player, *cards):
    whole = [{"cardID": card, "cardInstanceID": f"{player}-{at}"} for at, card in enumerate(cards)]
    return {"type": "GameOrderReceiveCard", "playerID": player, "cardsMadeWhole": whole}


def with_second_turn(game, orders, board):
    return game | {"numberOfTurns": "2", "turn1": {"orders": orders}, "standing2": board}


def test_a_feed_is_replayed_on_the_map_inside_it():
    result = import_game(saved(feed()))

    assert (result.turns, result.mismatches, result.unchecked) == (1, [], [])
    assert verify(result.log).game.finished


def test_a_feed_without_its_map_takes_the_given_one():
    bare = feed() | {"map": {}}

    assert refusal(bare).code == "map_needed"
    assert mismatches(bare, ROW) == []


def test_players_may_be_named_by_their_full_ids():
    assert import_game(saved(feed()).replace(b'"1001"', b"55100177")).mismatches == []


def test_the_wrong_winner_is_a_mismatch():
    game = feed()
    game["players"][1]["state"] = "Eliminated"

    assert Mismatch(None, "the winners", "1", "none") in mismatches(game)


@pytest.mark.parametrize("state", ["Booted", "SurrenderAccepted"])
def test_a_seat_that_leaves_at_the_start_of_a_turn_leaves_neutrals(state):
    board = standing((ANN, "1"), (ANN, "8"), ("Neutral", "1"), ("Neutral", "9"))
    game = with_second_turn(feed(), [transition(BOB, state)], board)
    game["players"][1]["state"] = state

    assert mismatches(game) == []


def test_a_booted_seat_that_plays_on_is_an_ai():
    orders = [transition(BOB, "Booted"), deploy(BOB, "4", "5"), deploy(ANN, "1", "7")]
    board = standing((ANN, "8"), (ANN, "8"), ("Neutral", "1"), (BOB, "14"))

    result = import_game(
        saved(with_second_turn(feed(BootedPlayersTurnIntoAIs=True), orders, board))
    )
    without_ais = with_second_turn(feed(BootedPlayersTurnIntoAIs=False), orders, board)

    assert result.mismatches == []
    assert result.unchecked == ["Seat 2 went to Warzone's AI, whose orders count as its own."]
    assert mismatches(without_ais)


def test_a_vote_ends_the_game_without_a_winner():
    game = feed()
    game["players"][0]["state"] = game["players"][1]["state"] = "EndedByVote"

    assert mismatches(game) == []


def test_luck_that_the_settings_allow_is_taken_on_trust_and_said_to_be():
    result = import_game(saved(lucky_capture(LuckModifier=1.0)))

    assert result.mismatches == []
    assert "luck was taken as Warzone rolled it" in result.unchecked[0]
    assert verify(result.log, Catalog(mods=[WarzoneDraws]), deep=True).transcripts_rerun


@pytest.mark.parametrize("settings", [{"LuckModifier": 0.16}, {"RoundingMode": "WeightedRandom"}])
def test_luck_that_no_roll_gives_is_a_mismatch(settings):
    found = [mismatch.what for mismatch in mismatches(lucky_capture(**settings))]

    assert "the attackers killed in seat 2's move from 4 to 3" in found


def test_a_game_with_chance_in_it_cannot_be_played_from_its_orders():
    with pytest.raises(RefusalError, match="chance"):
        read_game(saved(lucky_capture(LuckModifier=1.0)))


def test_cards_that_no_chance_decides_are_compared():
    game = feed(BombCard=CARD, NumberOfCardsToReceiveEachTurn=2)
    assert mismatches(game) == [
        Mismatch(1, "the cards that seat 1's side receives", "none", "bomb")
    ]

    game["turn0"]["orders"].append(receive(ANN, 13))
    result = import_game(saved(game))
    assert (result.mismatches, result.unchecked) == ([], [])


@pytest.mark.parametrize(
    ("pieces", "received", "is_possible"),
    [
        (2, receive(ANN), True),
        (2, receive(ANN, 13), True),
        (2, receive(ANN, 13, 7), False),
        (2, receive(ANN, 6), False),
        (2, receive(BOB, 13), False),
        (3, receive(ANN), False),
    ],
)
def test_drawn_cards_must_fit_the_pieces_that_were_earned(pieces, received, is_possible):
    game = feed(BombCard=CARD, GiftCard=CARD, NumberOfCardsToReceiveEachTurn=pieces)
    game["turn0"]["orders"].append(received)

    assert (mismatches(game) == []) == is_possible


@pytest.mark.parametrize(("anns_picks", "is_right"), [([1, 4], True), ([2, 1], False)])
def test_picks_are_dealt_again(anns_picks, is_right):
    offer = standing(*[("AvailableForDistribution", "0")] * 4)
    game = feed(AutomaticTerritoryDistribution="Manual") | {
        "distributionStanding": offer,
        "picks": {f"player_{ANN}": anns_picks, f"player_{BOB}": [4, 1]},
    }

    assert (mismatches(game) == []) == is_right


def test_what_the_file_hides_or_lacks_is_listed_as_unchecked():
    fogged, lacking = feed(Weather="Rain"), feed()
    fogged["standing1"][3] |= {"ownedBy": "Fogged", "armies": "Fogged"}
    del lacking["standing1"]

    assert import_game(saved(fogged)).unchecked == [
        "Warlog does not know settings.Weather, and replayed without it.",
        "The board after turn 1 hides or lacks 1 of the territories.",
    ]
    assert import_game(saved(lacking)).unchecked == ["The file has no board after turn 1."]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"error": "Game not found"}, "an error from Warzone"),
        (feed() | {"standing0": None}, "GetHistory=true"),
        (feed() | {"settings": None}, "GetSettings=true"),
        (feed() | {"turn2": {"orders": []}}, '"turn1" is missing'),
        (feed(Mods=[{"id": 1}]), "settings.Mods: Warzone's mods"),
        (feed(Commerce={"Price": 1}), "settings.Commerce: "),
        (feed(OffensiveKillRate=0), "offense_kill_percent: Warlog cannot replay"),
    ],
)
def test_a_feed_that_cannot_be_replayed_is_refused_with_the_cause(document, cause):
    assert cause in refusal(document).detail


def test_a_fault_names_its_field_and_line():
    game = feed()
    game["turn0"]["orders"][1]["armies"] = "five"
    text = saved(game)

    fault = refusal(game).faults[0]

    assert fault.field == "turn0.orders.1.armies"
    assert fault.line == text.count(b"\n", 0, text.index(b"five")) + 1


@pytest.mark.parametrize("seed", range(15, 35))
@pytest.mark.long(after=6)
def test_a_random_game_with_teams_picks_cards_commanders_and_luck_is_reproduced(seed):
    game, game_map = random_feed(seed)

    assert mismatches(game, game_map) == []


@pytest.mark.parametrize("seed", range(4))
def test_one_doctored_entry_of_any_standing_is_a_mismatch(seed):
    game, game_map = random_feed(seed, **(NO_CHANCE if seed % 2 else {}))
    rng = random.Random(seed)
    entry = rng.choice(game[f"standing{rng.randint(1, int(game['numberOfTurns']))}"])
    entry["armies"] = f"1{entry['armies']}"

    assert [each.what for each in mismatches(game, game_map)] == [f"territory {entry['terrID']}"]


def places(value, path=()):
    steps = value.keys() if isinstance(value, dict) else range(len(value))
    for step in steps:
        yield (*path, step)
        if isinstance(value[step], dict | list):
            yield from places(value[step], (*path, step))


@pytest.mark.parametrize("value", [None, [], "|", "0", 10**30])
@pytest.mark.long(after=2)
def test_no_value_anywhere_raises_anything_but_a_refusal(value):
    game = feed(BombCard=CARD, GiftCard=CARD, LuckModifier=0.5) | {"map": {}}
    game["turn0"]["orders"].append(receive(ANN))
    refused = 0
    for *way, last in places(game):
        holder = damaged = copy.deepcopy(game)
        for step in way:
            holder = holder[step]
        holder[last] = value
        try:
            import_game(saved(damaged), ROW)
        except RefusalError:
            refused += 1

    assert refused
