"""A browser's own `EventSource`, with a ticket and no client."""

import shutil

import pytest
from playwright.async_api import async_playwright

from tests.services.site import deploy_all, eventually

LISTEN = """(address) => {
  window.told = [];
  const source = new EventSource(address);
  source.onmessage = ({ data }) => told.push(JSON.parse(data).cursor);
  source.addEventListener("end", () => {
    told.push("end");
    source.close();
  });
}"""


@pytest.mark.long
async def test_a_browser_resumes_by_itself_after_the_notifier_was_killed(site):
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("chromium is not on PATH")
    game, (red, blue) = await site.started_game()

    async with async_playwright() as playwright:
        page = await (await playwright.chromium.launch(executable_path=chromium)).new_page()
        await page.goto(site.url().replace("127.0.0.1", "localhost") + "/v1/clock")
        ticket = (await site.http(red).post("/feed-tickets")).json()["ticket"]
        feed = f"{site.url('notifier')}/v1/feeds/games/{game}?cursor=start&ticket={ticket}"
        await page.evaluate(LISTEN, feed)
        await eventually(lambda: page.evaluate("told.length"))
        site.process("notifier").kill()
        await red.commit(game, 1, await deploy_all(red, game))
        await blue.act(game, 1, {"type": "surrender"})
        site.restart("notifier")
        await eventually(lambda: page.evaluate("told.includes('end')"))
        told = await page.evaluate("told")

    assert told == [*[each.cursor async for each in red.updates(game, "start")], "end"]
