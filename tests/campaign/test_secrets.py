"""Two wars that differ only in a secret give an outsider the same bytes."""

from functools import cache

import pytest
from msgspec.structs import replace

from tests.campaign.bot_wars import new_war
from tests.campaign.kit import GUIDE, Scene, edited
from warlog_engine import REFEREE, SPECTATOR, OfflineGame, Viewer
from warlog_events.record import encode
from warlog_games.campaign import orders as do
from warlog_games.campaign.game_type import CAMPAIGN
from warlog_games.campaign.guide.reading import sample_guide

PROBES = (
    "WAR\n1a: move to March, fortify\n1b: embed with 2a\n1a: embed with 4a\nfight at Wood for Dark"
)


def seen(game, viewer):
    turn = game.turn - 1
    documents = [
        game.document(each.name, file_format, viewer)
        for each in CAMPAIGN.documents
        for file_format in each.formats
    ]
    own = (
        [game.options(viewer.seat), game.advise(viewer.seat, PROBES)]
        if viewer.seat in game.awaited
        else []
    )
    questions = [(each.id, each.text) for each in game.questions(viewer)]
    public = [game.view(viewer), game.standings(viewer), game.map(viewer), game.prompt]
    return encode(
        [*public, *own, game.report(turn, viewer), questions, game.rulings(viewer)]
    ), documents


def history(guide=GUIDE, **secret):
    """Seats 1 and 3 are of the Light; 2 and 4 of the Dark."""
    game = OfflineGame(CAMPAIGN, guide, {"fast": True}, seats=4)
    script = [
        ["join Knights", "join Legion", "join Priests", "join Rogues"],
        [
            "muster 2 Spearmen at Field",
            "muster 2 Cavalry at March",
            "muster 2 Clerics at Keep",
            secret.get("rogues", "muster 2 Thieves at Tower"),
        ],
        ["1a: fortify", secret.get("first", ""), "", ""],
        [
            "1a: scout Wood\n1b: scout Vale",
            secret.get("second", ""),
            "3a: move to Field",
            secret.get("prowl", ""),
        ],
        ["1a: scout Wood", "", "3a: move to Wood", ""],
    ]
    got = {viewer: [] for viewer in (SPECTATOR, Viewer(1), Viewer(3), REFEREE)}
    for texts in script:
        for seat, text in enumerate(texts, start=1):
            game.commit_note(seat, f"WAR\n{text}")
        for viewer, pages in got.items():
            pages.append(seen(game, viewer))
    return got


OTHER_FIGURES = (
    ("attack = 12", "attack = 30"),
    ("Archers", "Slingers"),
    ("power = 5", "power = 9"),
    ("parasite = 3", "parasite = 1"),
    ("Dragon", "Roc"),
)
SECRETS = {
    "an ambush": {"first": "2a: prepare ambush"},
    "support units": {"rogues": "muster 2 Thieves at Vale", "prowl": "4a: learn Infest, go Field"},
    "neutral leanings": {
        "guide": edited(
            ('Knights = "friendly"', 'Knights = "hostile"'), ("garrison = 2", "garrison = 5")
        )
    },
    "another clan's guide": {"guide": edited(*OTHER_FIGURES)},
}


@cache
def history_with(secret):
    return history(**SECRETS.get(secret, {}))


@pytest.mark.parametrize("viewer", [SPECTATOR, Viewer(1), Viewer(3)], ids=str)
@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_changes_nothing_that_an_outsider_gets(secret, viewer):
    assert history_with(secret)[viewer] == history_with(None)[viewer]


@pytest.mark.parametrize("secret", SECRETS)
def test_the_judge_sees_each_of_those_secrets(secret):
    assert history_with(secret)[REFEREE] != history_with(None)[REFEREE]


def test_an_ally_does_not_read_a_clans_guide():
    other = history(edited(("attack = 5, defend = 8", "attack = 6, defend = 9")))

    assert other[Viewer(3)] == history_with(None)[Viewer(3)]
    assert other[Viewer(1)] != history_with(None)[Viewer(1)]


def without_secrets(state, side):
    """The war less the enemies that the side cannot know of."""
    state.units = [
        unit
        for unit in state.units
        if unit.side == side or (unit.is_brigade and not unit.is_hidden)
    ]
    return state


def test_in_a_bot_war_hidden_units_and_leanings_show_in_no_view_option_or_check():
    game, guide = new_war("a", settings={"last_round": 5}), sample_guide()
    areas = {name: replace(area, leanings={}) for name, area in guide.areas.items()}
    blind = CAMPAIGN.rules(
        replace(guide, areas=areas), CAMPAIGN.read_settings({"fast": True}, guide, 8)
    )
    ambushes = 0
    while not game.finished:
        game.judge_by_bot()
        state = game.state
        for seat in game.awaited:
            orders, viewer = game.bot_orders(seat), Viewer(seat)
            if state.phase == "reports":
                stripped = without_secrets(game.state, game.view(viewer).sides[0])
                ambushes += any(unit.is_hidden for unit in state.units)
                probes = [*orders, *(do.Embed((f"{seat}a",), f"{n}a") for n in range(1, 9))]
                assert blind.view(stripped, viewer) == game.view(viewer)
                assert blind.options(stripped, seat, {}) == game.options(seat)
                assert blind.advise(stripped, seat, probes) == game.rules.advise(
                    state, seat, probes
                )
            game.commit(seat, orders)

    assert ambushes


def test_an_ambush_in_the_viewers_own_land_looks_like_a_brigade_that_has_left():
    def outcome(plan):
        war = Scene().add("Spearmen", "Wood", fortified=True).add("Archers", "Wood")
        war.add("Spearmen", "Field").add("Clerics", "Wood", spells=["Smite"]).round(plan)
        war.round("1a: build engine", "1b: scout Wood", "3a: cast Smite")
        return (
            war.view(1),
            war.rules.report(war.events, Viewer(1)),
            war.rules.report(war.events, Viewer(3)),
        )

    assert outcome("2a: prepare ambush") == outcome("2a: move to March")
