from tests.conquest.hooks.samples import FRONT, INVASION
from tests.conquest.kit import BLUE, BRAZIL, EGYPT, INDIA, NEUTRAL, PERU, RED, given_live
from tests.conquest.mods.meddling import at_turn_end
from tests.conquest.mods.talking import SPECTATOR, Talk
from warlog_games.conquest.modding import TerritoryChange
from warlog_games.conquest.mods.information_for_spectators import InformationForSpectators
from warlog_games.conquest.orders import Deploy

talk = Talk(InformationForSpectators)


def watched(settings=None, later=()):
    bonuses = [(2, [PERU, INDIA]), (3, [PERU, BRAZIL]), (9, [INDIA, EGYPT])]
    mods = [(InformationForSpectators, settings or {}), *later]
    return given_live(mods, **FRONT, bonuses=bonuses, fog="complete")


def test_spectators_get_the_figures_and_a_partly_neutral_bonus_is_nobodys():
    assert talk.own(watched(), SPECTATOR) == {
        "round": 0,
        "neutral": {"territories": 1, "armies": 2},
        "players": [
            {"seat": RED, "territories": 3, "bonuses": 1, "armies": 11, "income": 2},
            {"seat": BLUE, "territories": 2, "bonuses": 0, "armies": 4, "income": 0},
        ],
    }


def test_players_get_none_of_the_data_unless_the_host_says_so():
    hidden, shown = watched(), watched({"spectators_only": False})

    assert (talk.public(hidden), talk.own(hidden, RED)) == ({}, {})
    assert talk.public(shown) == talk.own(hidden, SPECTATOR)


def test_the_figures_follow_the_round_and_what_later_mods_do_at_its_end():
    game = watched(later=[at_turn_end(TerritoryChange(INDIA, owner=NEUTRAL))])

    game.when(red=[Deploy(PERU, 2), INVASION])

    figures = talk.own(game, SPECTATOR)
    assert (figures["round"], figures["neutral"]["territories"]) == (1, 2)
    assert [(each["bonuses"], each["income"]) for each in figures["players"]] == [(1, 3), (0, 0)]
