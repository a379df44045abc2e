"""Visitors without a seat or an account, and the clock that everybody sees."""

import re

import pytest
from playwright.sync_api import expect

from tests.console.lua_mods import BANNER, zipped

DAY_MS = 24 * 3600 * 1000


@pytest.mark.long
def test_a_visitor_watches_without_an_account_and_signs_in_with_a_token_from_elsewhere(visit):
    player, visitor = visit("Player"), visit()
    package = player.http.post("/game-types/conquest/mods", content=zipped(BANNER)).json()[
        "package"
    ]
    game = player.host("conquest", player, mods=[{"name": "banner", "package": package}])
    player.post(f"{game}/chat", text="Welcome")

    visitor.open(game)
    expect(visitor.tab("Orders")).to_contain_text("You are watching this game.")
    expect(visitor.tab("Chat")).to_contain_text("Welcome")

    player.open("/ratings")
    player.press("Player")
    player.page.get_by_text("Use this account elsewhere").click()
    visitor.press("Sign in")
    visitor.field("Token or API key").fill(player.field("Token").input_value())
    visitor.press("Sign in")
    expect(visitor.headline).to_contain_text("Player (you)")


@pytest.mark.long
def test_a_countdown_follows_the_games_clock_when_that_was_advanced(visit):
    player = visit("Player")
    player.post("/clock/advances", by_ms=30 * DAY_MS)

    player.open(player.host("campaign", player, preset="unjudged"))

    expect(player.page.get_by_role("timer").first).to_have_text(re.compile(r"^[1-9] d "))
