import pytest

from warlog import bot_game
from warlog.commands.demo import demo


@pytest.mark.long
def test_the_demos_bots_vote_to_end_a_game_that_drags_on(monkeypatch, capsys):
    monkeypatch.setattr(bot_game, "_STALEMATE_TURNS", 2)

    demo(mod=("safe-start",))

    shown = capsys.readouterr().out
    assert all(words in shown for words in ("vote to end", "Log verified", "finished")), shown
    assert " won " not in shown.partition("Final standings")[2]
