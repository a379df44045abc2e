import shutil

import pytest
from playwright.async_api import async_playwright

from tests.clients.node import CLIENT

FIRST_TURN = """async ([url, feedUrl]) => {
  const { Client } = await import("/client/index.js");
  const me = await Client.guest(url, { feedUrl });
  const { game } = await me.call("create_game", { body: { game_type: "conquest", bots: [2] } });
  await me.call("join_game", { game });
  await me.call("start_game", { game });
  const refusal = await me.call("join_game", { game }).catch((error) => error.code);
  const views = [await me.call("get_view", { game }), await me.call("get_view", { game })];
  await me.call("take_action", { game, turn: 1, body: { action: { type: "surrender" } } });
  let last;
  for await (const update of me.updates(game, { cursor: "start" })) last = update;
  return [refusal, views.map((view) => view.turn), last.view.status];
}"""


async def test_a_page_of_another_origin_plays_with_the_client_unbundled(site):
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("chromium is not on PATH")

    async def serve_module(route):
        await route.fulfill(path=CLIENT / "dist" / route.request.url.partition("/client/")[2])

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page()
        await page.route("**/client/**", serve_module)
        await page.goto(site.url().replace("127.0.0.1", "localhost") + "/healthz")
        seen = await page.evaluate(FIRST_TURN, [site.url(), site.url("notifier")])

    assert seen == ["already_started", [1, 1], "finished"]
