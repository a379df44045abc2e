"""What is made late, sent as numbers or compiled once looks the same to a script."""

from tests.conquest.hooks.samples import INVASION
from tests.conquest.kit import BRAZIL, EGYPT, PERU
from tests.conquest.lua.kit import data, evaluated, lua, on_front
from warlog_games.conquest.lua import server
from warlog_games.conquest.orders import Deploy, Move

NAMES_IN_WL = """(function() %s local names = {}
    for name in pairs(WL) do table.insert(names, name) end return names end)()"""
LOG_ALL_FIELDS = """local function spelt(value)
      if type(value) ~= 'table' or not value.proxyType then return value end
      local fields = {}
      for _, name in ipairs(value.readableKeys) do fields[name] = spelt(value[name]) end
      return fields
    end
    local log = Mod.PublicGameData.log or {}
    table.insert(log, {spelt(order), spelt(result)}) Mod.PublicGameData = {log = log}"""


def test_wl_lists_all_of_its_members_whichever_were_used_before():
    untouched = evaluated(NAMES_IN_WL % "")

    assert {"Armies", "CardGameSpy", "CustomScenario", "GameOrderEvent", "CardID"} < set(untouched)
    assert "is_order" not in untouched
    assert evaluated(NAMES_IN_WL % "local _ = WL.GameOrderEvent, WL.Nothing") == untouched


def test_a_member_that_a_script_removes_from_wl_stays_away_for_that_script_alone():
    removing = "local _ = WL.Armies WL.Armies, WL.CardID = nil, nil assert(not WL.Armies)"

    left = evaluated(NAMES_IN_WL % removing)

    assert set(evaluated(NAMES_IN_WL % "")) - set(left) == {"Armies", "CardID"}


def test_orders_sent_as_numbers_have_the_fields_of_those_sent_whole(monkeypatch):
    def seen():
        game = on_front(lua(order=LOG_ALL_FIELDS), base_income=2, allow_percentages=True)
        red = [Deploy(PERU, 2), Move(PERU, EGYPT, percent=10), INVASION]
        game.when(red=red, blue=[Deploy(BRAZIL, 2), Move(BRAZIL, PERU, 9)])
        return data(game)["log"]

    as_numbers = seen()
    monkeypatch.setattr(server, "as_numbers", lambda *_: None)

    assert (len(as_numbers), as_numbers) == (5, seen())


def test_a_file_too_large_to_keep_compiled_runs_and_is_blamed_by_its_line():
    large = b"-- padding\n" * 30_000 + b"error('here')"
    game = on_front(lua(turn_end="require('large')", files={"large.lua": large}))

    game.when()

    assert [(each.file, each.line) for each in game.mod_failures] == [("large.lua", 30_001)]
