"""Lua as mods know it from Warzone, and the same on every run."""

import pytest

from tests.conquest.lua.kit import data, evaluated, lua, on_front


def of(statements):
    return evaluated(f"(function() {statements} end)()")


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("'' .. 10 / 2", "5"),
        ("string.format('%d', 2.7)", "2"),
        ("{unpack({1, 2})}", [1, 2]),
        ("pack(1, 2).n", 2),
        ("type(table.unpack({}))", "nil"),
        (
            "{('abc'):contains('b'), ('abc'):startsWith('b'), ('abc'):endsWith('c')}",
            [True, False, True],
        ),
        ("string.sub('é', 1, 1)", "\ufffd"),
        ("tostring({}) .. string.format(' %s', print)", "table: 00000001 function: 00000002"),
        ("tostring(0/0) .. tostring(-0)", "NaN0"),
        ("#uuid()", 36),
        ("{pcall(error, 'no', 0)}", [False, "no"]),
        ("{xpcall(error, function(e) return e .. '!' end, 'no', 0)}", [False, "no!"]),
        ("{WL.IsVersionOrHigher('5.41.0'), WL.IsVersionOrHigher('5.9')}", [True, True]),
        ("WL.IsVersionOrHigher('5.41.1')", False),
        ("WL.TurnPhase.ToString(WL.TurnPhase.Deploys)", "Deploys"),
        ("WL.TickCount() < WL.TickCount()", True),
    ],
)
def test_an_expression_has_the_value_that_mods_expect(expression, expected):
    assert evaluated(expression) == expected


def test_pairs_and_next_give_numbers_then_strings_then_booleans():
    walks = of("""
        local t, by_pairs, by_next = {b=1, [true]=1, [2]=1, a=1, [0]=1, [-5]=1}, {}, {}
        for key in pairs(t) do table.insert(by_pairs, key) end
        for key in next, t do table.insert(by_next, key) end
        return {by_pairs, by_next}""")

    assert walks == [[-5, 0, 2, "a", "b", True]] * 2


def test_a_key_deleted_during_a_loop_is_passed_over():
    seen = of("""
        local t, seen = {a=1, b=1, c=1}, {}
        for key in pairs(t) do table.insert(seen, key); t.b = nil end
        return seen""")

    assert seen == ["a", "c"]


def test_objects_as_keys_come_in_the_order_in_which_they_were_made():
    counts = of("""
        local t, counts = {}, {}
        for n = 1, 30 do t[WL.Armies.Create(n)] = true end
        for armies in pairs(t) do table.insert(counts, armies.NumArmies) end
        return counts""")

    assert counts == list(range(1, 31))


def test_plain_tables_as_keys_cannot_be_gone_through():
    assert "no order" in evaluated("select(2, pcall(pairs, {[{}] = 1, [{}] = 2}))")


def test_sorting_keeps_ties_in_order_and_takes_a_loose_comparison():
    lists = of("""
        local tied, loose = {'bb', 'b', 'aa', 'a'}, {3, 1, 3, 3, 2, 3}
        table.sort(tied, function(a, b) return #a < #b end)
        table.sort(loose, function(a, b) return a <= b end)
        return {tied, loose}""")

    assert lists == [["b", "a", "bb", "aa"], [1, 2, 3, 3, 3, 3]]


@pytest.mark.parametrize(
    ("bounds", "values"), [("3", {1, 2, 3}), ("2.9, -1.9", {-1, 0, 1, 2}), ("0", {0, 1})]
)
def test_random_cuts_its_bounds_and_takes_them_in_either_order(bounds, values):
    drawn = of(f"local t = {{}} for n = 1, 200 do t[n] = math.random({bounds}) end return t")

    assert set(drawn) == values


def test_each_mod_and_each_round_has_random_numbers_of_its_own_whatever_it_seeds():
    draw = "math.randomseed(1) Mod.PublicGameData = {math.random()}"
    game = on_front(lua("one", turn_end=draw), lua("two", turn_end=draw))

    drawn = []
    for _ in range(2):
        game.when()
        drawn += [data(game, mod)["[1]"] for mod in ("one", "two")]

    assert len(set(drawn)) == 4


@pytest.mark.parametrize("name", ["lib/util", "lib.util", "lib\\\\util", "Lib/Util.lua"])
def test_require_runs_a_file_of_the_mod_once(name):
    files = {"lib/util.lua": b"runs = (runs or 0) + 1", "stray.lua": b"this does not parse"}
    body = f"require('{name}') require('lib/util') Mod.PublicGameData = {{runs = runs}}"
    game = on_front(lua(files=files, turn_end=body))

    game.when()

    assert data(game) == {"runs": 1}


@pytest.mark.parametrize(
    "saved",
    [
        "-- é\r\nvalue = 'ok'\r\n".encode("utf-8-sig"),
        "-- é\rvalue = 'ok'\r".encode("cp1252"),
        "-- é\nvalue = 'ok'\n".encode("utf-16"),
        b"#!/usr/bin/lua\nvalue = 'ok'\x1a",
    ],
)
def test_a_file_runs_however_an_editor_saved_it(saved):
    game = on_front(
        lua(files={"a.lua": saved}, turn_end="require('a') Mod.PublicGameData = {value}")
    )

    game.when()

    assert data(game) == {"[1]": "ok"}


@pytest.mark.parametrize(
    ("methods", "expression", "expected"),
    [
        ("__index = {x = 1}", "a.x", 1),
        ("__index = function(_, key) return key end", "a.x", "x"),
        ("__newindex = function(t, k) rawset(t, k, 2) end", "(function() a.x = 1 end)() or a.x", 2),
        ("__call = function(_, n) return n + 1 end", "a(1)", 2),
        ("__len = function() return 7 end", "#a", 7),
        (
            "__sub = function(n) return n end, __unm = function() return 4 end",
            "{3 - a, -a}",
            [3, 4],
        ),
        ("__concat = function(text) return text end", "'x' .. a", "x"),
        ("__eq = function() return true end", "{a == b, a == setmetatable({}, {})}", [True, False]),
        ("__lt = function() return true end", "{a < b, a <= b}", [True, False]),
        ("__tostring = function() return 'it' end", "('%s'):format(a)", "it"),
        ("__ipairs = function() return 5 end", "(ipairs(a))", 5),
        (
            "__metatable = 'mine'",
            "{getmetatable(a), (pcall(setmetatable, a, {}))}",
            ["mine", False],
        ),
        ("", "{#a, a == b, getmetatable(a) == class, (pcall(a))}", [0, False, True, False]),
    ],
)
def test_a_metamethod_works_even_if_it_comes_after_its_table(methods, expression, expected):
    made = "local class = {} local a, b = setmetatable({}, class), setmetatable({}, class)"
    added = f"for name, method in pairs({{{methods}}}) do class[name] = method end"

    assert of(f"{made} {added} return {expression}") == expected


def test_a_table_cannot_be_made_weak_later():
    filled = "local t = {} setmetatable(t, t) t.__mode = 'v' for n = 1, 5e4 do t[n] = {} end"

    assert of(f"{filled} local left = 0 for _ in ipairs(t) do left = left + 1 end return left") == (
        50_000
    )


def test_no_text_shows_an_address_or_the_sign_of_a_nan():
    texts = evaluated("{WL.CardID.ToString({}), ('%g %g'):format(0 / 0, -(0 / 0))}")

    assert texts == ["table: 00000001", "nan nan"]


def test_a_mod_may_name_its_own_globals_require_and_pcall():
    mod = lua(
        turn_start="require, pcall = nil, nil",
        turn_end="Mod.PublicGameData = {caught = select(2, xpcall(error, tostring, 'it', 0))}",
    )
    game = on_front(mod)

    game.when()

    assert data(game) == {"caught": "it"}


@pytest.mark.parametrize(
    ("marks", "encoding"), [(2, "utf-8"), (0, "utf-16-le"), (0, "utf-16-be"), (1, "utf-32-be")]
)
def test_a_file_is_read_with_any_number_of_byte_order_marks(marks, encoding):
    files = {"word.lua": ("\ufeff" * marks + "return 'café'").encode(encoding)}
    game = on_front(lua(turn_end="Mod.PublicGameData = {word = require('word')}", files=files))

    game.when()

    assert data(game) == {"word": "café"}
