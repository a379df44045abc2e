"""Guests who come in by link cannot multiply a host's daily quotas."""

import asyncio

from warlog_client import Client
from warlog_orders.allowances import Allowances
from warlog_orders.settings import GatewaySettings


async def guest_of(site, host):
    game = (await host.create_game("conquest")).game
    guest = Client(site.url())
    site.closing.push_async_callback(guest.close)
    await guest.accept_link((await host.issue_link(game)).code)
    return guest


async def test_a_chain_of_guests_has_sixteen_quotas_in_all(site):
    chain = [site.client()]
    for _ in range(17):
        chain.append(await guest_of(site, chain[-1]))
    outsider = await guest_of(site, site.client())
    settings = GatewaySettings(token_secret="x" * 32, games_per_day=1)

    async with site.store() as store:
        spend = Allowances(store.connection, settings).spend_on_game
        spending = (spend(guest.account, f"game-{n}") for n, guest in enumerate(chain[1:]))
        outcomes = await asyncio.gather(*spending, return_exceptions=True)
        await spend(chain[0].account, "the host's")
        await spend(outsider.account, "another circle's")

    assert None in outcomes
    assert {refusal.code for refusal in outcomes if refusal} == {"daily_quota_exceeded"}
