"""A new game from a turn of another, against a real server."""

import asyncio

import pytest

from tests.audit.logs import GAMES
from tests.services.site import deploy_all, eventually, reaches_turn, refusal
from warlog_engine.audit.history import after_each_turn
from warlog_engine.verify import verify
from warlog_events.outcomes import Audited


async def play_turn(game, players):
    turn = (await players[0].view(game)).turn
    for player in players:
        await player.commit(game, turn, await deploy_all(player, game))
    await reaches_turn(players[0], game, turn + 1)


async def finished_game(site, **terms):
    game, players = await site.started_game(**terms)
    await play_turn(game, players)
    await play_turn(game, players)
    await players[1].act(game, 3, {"type": "surrender"})
    await has_ended(players[0], game)
    return game, players


async def has_ended(client, game):
    async def is_over():
        return (await client.game(game)).status == "finished"

    await eventually(is_over)


async def started(fork, players):
    for player in players:
        await player.join(fork, entropy="")
    await players[0].start(fork)


async def test_a_fork_plays_a_turn_again_with_dice_of_its_own_and_verifies_alone(site):
    game, players = await finished_game(site, seed="known")
    red, blue = players

    fork = (await red.fork(game, 2)).game
    await started(fork, players)
    await play_turn(fork, players)
    await blue.act(fork, 2, {"type": "surrender"})
    await has_ended(red, fork)

    summary = await red.game(fork)
    parent, child = [verify(await red.export(each)) for each in (game, fork)]
    assert (summary.forked_from.game, summary.forked_from.turn) == (game, 2)
    assert (summary.rated, summary.seed_was_chosen, summary.private) == (False, False, False)
    assert after_each_turn(child)[0].state == after_each_turn(parent)[1].state
    assert child.game.rounds[1] == 2
    assert child.game.seed != parent.game.seed


async def test_a_fork_of_a_rated_game_is_unrated_and_two_forks_share_no_dice(site):
    game, (red, _) = await finished_game(site)

    forks = [(await red.fork(game)).game for _ in range(2)]

    summaries = [await red.game(each) for each in (game, *forks)]
    assert [each.rated for each in summaries] == [True, False, False]
    assert len({each.seed_hash for each in summaries}) == 3


async def test_a_fork_takes_a_mended_mod_and_a_bot_in_a_players_seat(site):
    game, (red, _) = await finished_game(site, mods=[{"name": "safe-start"}])
    mended = [{"name": "safe-start", "settings": {"turns": 1}}, {"name": "late-airlifts"}]

    fork = (await red.fork(game, 1, mods=mended, bots=[2])).game
    await started(fork, [red])
    await play_turn(fork, [red])

    summary = await red.game(fork)
    assert [mod.name for mod in summary.mods] == ["safe-start", "late-airlifts"]
    assert summary.mods[0].settings["turns"] == 1
    assert verify(await site.client(roles=["auditor"]).export(fork), deep=True).transcripts_rerun


async def test_only_an_auditor_without_a_seat_forks_a_game_with_secrets(site):
    insider = site.client(roles=["auditor"])
    game, (red, _) = await site.started_game(players=[site.client(), insider])
    auditor = site.client(roles=["auditor"])

    for client in (red, insider, site.client()):
        assert (await refusal(client.fork(game))).code == "export_forbidden"
    fork = (await auditor.fork(game)).game

    assert (await auditor.game(fork)).private
    for client in (red, insider):
        assert (await refusal(client.view(fork))).code == "game_is_private"
        assert (await refusal(anext(client.updates(fork)))).code == "game_is_private"
    facts = [fact for outcome in await site.outcomes(game) for fact in outcome.facts]
    assert [fact for fact in facts if isinstance(fact, Audited)] == [Audited(auditor.account)]


async def test_a_retry_finds_its_fork_though_the_game_has_gone_on(site):
    game, players = await site.started_game()
    auditor = site.client(roles=["auditor"])

    first = await auditor.fork(game, key="once")
    await play_turn(game, players)

    assert (await auditor.fork(game, key="once")).game == first.game


async def test_a_fork_that_cannot_be_made_or_started_says_why(site):
    game, (red, _) = await finished_game(site)
    fork = (await red.fork(game)).game
    await red.join(fork)

    problems = await asyncio.gather(
        refusal(red.fork(game, 9)),
        refusal(red.fork(game, bots=[3])),
        refusal(red.fork(game, settings={"luck_percent": 5})),
        refusal(red.fork(game, seed="chosen")),
        refusal(red.start(fork)),
    )

    assert [problem.code for problem in problems] == [
        *("unknown_turn", "no_such_seat", "settings_fixed", "invalid_request", "cannot_start")
    ]


@pytest.mark.parametrize("name", ["nations", "campaign", "arena"])
async def test_every_game_type_can_be_forked_and_played_on(site, name):
    game, players = await site.started_game(name, settings=GAMES[name][2])
    auditor = site.client(roles=["auditor"])

    fork = (await auditor.fork(game, bots=[2], judges={})).game
    await started(fork, [auditor])
    await auditor.commit(fork, 1, [])
    await reaches_turn(auditor, fork, 2)

    child = verify(await site.client(roles=["auditor"]).export(fork))
    assert (child.game.terms.forked_from.game, child.game.bots) == (game, {2})
    assert child.game.rounds[1] == (await players[0].view(game)).round
