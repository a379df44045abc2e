"""Two judged games that differ only in seat 2's secrets give everybody else the same bytes."""

import random

import pytest

from tests.services.site import bid, reaches_turn
from tests.services.test_judges import COUNCIL, grant, judged_game, petition
from tests.services.test_no_leaks import Witness


async def try_the_judges_routes(witness, turn):
    paths = ["", "/map", "/view", "/view?seat=2", "/options?seat=2", "/standings", "/export"]
    paths += ["/docket", "/documents/scores", "/documents/minutes?format=json"]
    paths += [
        f"/{what}{past}" for past in range(turn) for what in ("turns/", "documents/record?turn=")
    ]
    for path in paths:
        await witness.ask("GET", path)
    decided = {"decision": grant(2, 5), "reason": "A probe."}
    for path, body in (
        ("/order-checks", {"text": "bid 3"}),
        ("/order-checks", {"orders": [], "seat": 2}),
        ("/import-previews", None),
        (f"/turns/{turn}/notes", {"text": "bid?"}),
        (f"/turns/{turn}/rulings", {**decided, "question": "petition-2"}),
        (f"/turns/{turn}/votes", {**decided, "question": "petition-2"}),
    ):
        await witness.ask("POST", path, body)


async def work_in_secret(rng, judge, blue, game, turn):
    for _ in range(rng.randint(1, 3)):
        await judge.rule(game, turn, grant(2, rng.randrange(99), secret=True), "Hush.")
    if rng.random() < 0.8:
        await blue.act(game, turn, petition(rng.randrange(9), secret=True, limit_ms=10**9))
        if rng.random() < 0.5:
            await judge.rule(game, turn, grant(2, 0), "No.", question="petition-2")
        else:
            await blue.act(game, turn, {"type": "retraction"})
    if rng.random() < 0.5:
        await blue.act(game, turn, petition(rng.randrange(9), secret=True))


async def play_world(site, judge, red, blue, spectator, hidden_seed):
    rng = random.Random(hidden_seed)
    charter = await judge.upload_map(COUNCIL, f"charter\n1=ours\n2={rng.random()}".encode())
    # Red also holds an office that rules, which must show them nothing while they have a seat.
    judges = {judge.account: "judge", red.account: "referee"}
    terms = {"map": charter.map, "seed": "twins", "judges": judges, "settings": {"rounds": 3}}
    game, *_ = await judged_game(site, judge, [red, blue], **terms)
    witnesses = [Witness(site, client, game) for client in (red, spectator, blue)]
    for turn in (1, 3):
        await reaches_turn(judge, game, turn)
        await blue.commit(game, turn, bid(rng.randrange(9)))
        await work_in_secret(rng, judge, blue, game, turn)
        if rng.random() < 0.5:
            await judge.commit(game, turn, bid(rng.randrange(9)), seat=2, reason=str(rng.random()))
        await judge.rule(game, turn, grant(1, 1), "For all to see.")
        await judge.rule(game, turn, grant(1, 1, secret=True), "For red alone.")
        for witness in witnesses:
            await try_the_judges_routes(witness, turn)
        await red.commit(game, turn, bid(1))
    for witness in witnesses:
        await witness.read_feed(through_turn=4)
    return [witness.told for witness in witnesses]


@pytest.mark.parametrize("seeds", [(1, 2), (3, 4)])
async def test_secret_questions_rulings_and_parts_of_the_map_leave_no_trace(site, seeds):
    cast = [site.client() for _ in range(4)]

    one, other = [await play_world(site, *cast, seed) for seed in seeds]

    assert one[:2] == other[:2]
    assert one[2] != other[2]
    assert "For red alone." in "".join(one[0])
    assert "For red alone." not in "".join(one[1])
