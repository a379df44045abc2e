"""A fork runs no set-up hook, and says so."""

from tests.services.site import refusal
from tests.services.test_forks import has_ended


async def test_a_mod_with_a_set_up_hook_can_be_kept_in_a_fork_but_not_added(site):
    kept, added = {"name": "randomized-bonuses"}, {"name": "spawnbarriers"}
    game, (red, blue) = await site.started_game(mods=[kept])
    await blue.act(game, 1, {"type": "surrender"})
    await has_ended(red, game)

    problem = await refusal(red.fork(game, 1, mods=[kept, added]))

    assert problem.code == "invalid_mod_settings"
    assert problem.detail.startswith("spawnbarriers: a fork cannot add it")
    assert (await red.fork(game, 1, mods=[kept])).status == "accepted"
