"""`warlog export` and `warlog fork` against a real server."""

import asyncio
import json
from pathlib import Path

from tests.cli.running import warlog
from tests.services.test_forks import finished_game, play_turn
from warlog.trial.folder import files_of
from warlog_engine.audit.diffs import compare_logs
from warlog_engine.audit.explanations import explained

MILITIA = Path(__file__).parents[2] / "examples/mods/Militia"


async def run(site, client, *arguments, cwd=None):
    variables = {"WARLOG_URL": site.url(), "WARLOG_TOKEN": client.token}
    return await asyncio.to_thread(warlog, *arguments, cwd=cwd, **variables)


async def test_an_auditor_exports_a_running_game_and_a_player_cannot(site, tmp_path):
    game, players = await site.started_game()
    await play_turn(game, players)

    refused = await run(site, players[0], "export", game, cwd=tmp_path)
    assert (refused.returncode, "export_forbidden" in refused.stderr) == (1, True)
    assert not [*tmp_path.iterdir()]
    done = await run(site, site.client(roles=["auditor"]), "export", game, "--json", cwd=tmp_path)

    result = json.loads(done.stdout)
    assert (result["trust"], result["turns"], result["finished"]) == ("trusted-key", 1, False)
    assert (tmp_path / result["file"]).read_bytes().startswith(b'{"format":"warlog"')


async def test_a_fork_with_a_mended_lua_mod_starts_at_once(site, tmp_path):
    package = (await site.client().upload_mod("conquest", files_of(MILITIA))).package
    game, (red, _) = await finished_game(site, mods=[{"name": "militia", "package": package}])
    (tmp_path / "Server_AdvanceTurn.lua").write_text(
        "function Server_AdvanceTurn_Order(game, order, result, skip) "
        "skip(WL.ModOrderControl.Skip) end"
    )

    done = await run(
        *(site, red, "fork", game, "--turn", 2, "--mod", f"militia={tmp_path}"),
        *("--bot", 2, "--seat", 1, "--start", "--json"),
    )

    summary = json.loads(done.stdout)
    assert (summary["status"], summary["rated"]) == ("playing", False)
    await play_turn(summary["id"], [red])
    log = await site.client(roles=["auditor"]).export(summary["id"])
    deeds = [each for entry in explained(log, 1)[1].steps[0].entries for each in entry.mods]
    assert {(each.mod, each.deed) for each in deeds} == {("militia", "skipped")}
    found = compare_logs(await red.export(game), log)
    assert (found.relation, found.turn.first_turn, found.turn.second_turn) == ("fork", 2, 1)
    assert "mods[name=militia].package" in [each.path for each in found.terms]
