"""The bot plays a turn again when the game went back to a backup."""

from msgspec.structs import replace

from warlog_client import bot
from warlog_engine.told import GameChanged, Notice


async def test_a_bot_commits_again_after_a_restore_and_not_after_any_other_change(
    site, monkeypatch
):
    game, (red, _) = await site.started_game()
    changed = GameChanged(cursor="", turn=1, events=[], mod_failures=[], view=await red.view(game))
    notice = Notice("restored", 1, 0, None, "", None, None, None, None, None)
    committed = []

    async def updates(_game):
        for update in (changed, changed, replace(changed, notices=[notice])):
            if committed[-1:] == [True]:
                await red.withdraw(game, 1)
            yield update
            committed.append((await red.view(game)).orders is not None)

    monkeypatch.setattr(red, "updates", updates)
    await bot.play(red, game)

    assert committed == [True, False, True]
