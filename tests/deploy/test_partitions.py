from tests.services.site import deploy_all, eventually, reaches_turn, running_site
from warlog_streams.initialising import initialise


async def test_partitions_are_raised_under_a_running_game_and_a_retried_creation(tmp_path):
    with running_site(tmp_path, WARLOG_PARTITIONS="1") as site:
        async with site.closing, site.store() as store:
            old, players = await site.started_game()
            http = site.http(site.client())

            async def create(key):
                body, headers = {"game_type": "conquest", "seats": 2}, {"Idempotency-Key": key}
                answer = await http.post("/games", json=body, headers=headers)
                assert answer.status_code == 201
                return answer.json()["game"]

            before = [await create(f"before-{number}") for number in range(8)]
            await initialise(store.connection.js, partitions=8)
            await eventually(lambda: store.connection.partitions == 8)
            after = [await create(f"after-{number}") for number in range(12)]

            assert [await create(f"before-{number}") for number in range(8)] == before
            assert {game.partition("-")[0] for game in before} == {"0"}
            assert len({game.partition("-")[0] for game in after}) > 1
            for player in players:
                await player.commit(old, 1, await deploy_all(player, old))
            await reaches_turn(players[0], old, 2)
