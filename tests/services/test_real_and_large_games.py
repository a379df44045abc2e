import asyncio
import os

from tests.services.site import reaches_turn
from warlog_engine import Dice
from warlog_engine.verify import verify
from warlog_events.inputs import Commit, Input
from warlog_events.record import embed, encode, recast
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.maps.generator import generate_map
from warlog_games.conquest.maps.reading import read_map
from warlog_games.conquest.warzone.importing import read_game
from warlog_streams.ids import input_subject
from warlog_streams.layout import GAMES

MIB = 1024 * 1024


async def test_a_game_that_warzone_adjudicated_ends_on_the_same_board_here(site, shared):
    map_file = (shared / "data/warzone/maps/json/world-42.json").read_bytes()
    export = (shared / "data/warzone/games/1063914299.txt").read_bytes()
    recorded = read_game(export, read_map(map_file).map)
    uploaded = await site.client().upload_map("conquest", map_file)
    game, players = await site.started_game(map=uploaded.map, settings=recorded.settings)

    for turn, lists in enumerate(recorded.turns, start=1):
        await asyncio.gather(*(players[seat - 1].commit(game, turn, lists[seat]) for seat in lists))

    view = await players[0].view(game)
    board = {each["id"]: (each["owner"], each["armies"]) for each in view.state["territories"]}
    assert (view.status, board) == ("finished", recorded.final_board)


async def test_forty_seats_play_on_5000_territories_with_turns_over_a_mebibyte(site):
    game_map = generate_map(5000, seed=1)
    uploaded = await site.client().upload_map("conquest", encode(game_map))
    settings = {"starts_per_seat": 100, "start_armies": 12, "fog": "normal"}
    mods = [{"name": "safe-start", "settings": {"turns": 1}}]
    game, players = await site.started_game(
        seats=40, map=uploaded.map, settings=settings, mods=mods
    )
    shapes = CONQUEST.shapes
    rules = CONQUEST.rules(
        game_map, recast((await players[0].game(game)).settings, shapes.settings)
    )

    async def commit_all_out_attack(player):
        options = await player.options(game)
        sources = options["sources"]
        deploy = {
            "type": "deploy",
            "territory": sources[0]["territory"],
            "armies": options["armies"],
        }
        moves = [
            {"type": "move", "source": source["territory"], "target": target, "armies": 2}
            for source in sources
            for target in source["targets"]
        ]
        await player.commit(game, 1, [deploy, *moves])

    async def commit_as_a_bot(player):
        view = recast((await player.view(game)).state, shapes.view)
        options = recast(await player.options(game), shapes.options)
        await player.commit(game, 2, rules.bot(view, options, Dice(b"large")))

    for turn, commit in enumerate((commit_all_out_attack, commit_as_a_bot), start=1):
        await asyncio.gather(*map(commit, players))
        await reaches_turn(players[0], game, turn + 1)

    updates = players[39].updates(game)
    assert (await anext(updates)).view == await players[39].view(game)
    await updates.aclose()
    log = await site.client(roles=["auditor"]).export(game)
    assert max(len(line) for line in log.splitlines() if line.startswith(b'{"input"')) > 2 * MIB
    assert verify(log).game.turn.number == 3


async def test_a_record_that_stays_too_large_when_compressed_goes_by_way_of_the_blobs(site):
    game = "999-" + "b" * 24
    asked = Input(1, 0, Commit(1, embed(os.urandom(2 * MIB))))

    async with site.store() as store:
        await store.log.append_input(game, asked, once_as="large")

        assert len((await store.connection.last(GAMES, input_subject(game))).data) == 64
        assert [each.data async for each in store.log.inputs(game, after=0)] == [encode(asked)]
