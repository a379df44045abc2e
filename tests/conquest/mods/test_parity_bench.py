"""The comparison with the originals can fail. Small Lua mods of our own stand in for them."""

from bench.mod_parity.case import Case
from bench.mod_parity.comparison import compare
from tests.conquest.lua.kit import lua

SAFE_START = Case("safe-start", "", {"turns": 3}, game={"starts_per_seat": None})


def truce(rounds):
    is_early_attack = f"game.Game.TurnNumber <= {rounds} and result and result.IsAttack"
    return lua(order=f"if {is_early_attack} then skip(WL.ModOrderControl.Skip) end").package


def test_a_lua_mod_with_the_same_rule_gives_the_same_boards():
    verdict = compare(SAFE_START, truce(3), "seed", most_turns=4)

    assert (verdict.turns, verdict.mismatch, verdict.mod_mattered) == (4, None, True)


def test_a_rule_that_ends_a_round_early_is_caught_in_that_round():
    verdict = compare(SAFE_START, truce(2), "seed", most_turns=4)

    assert verdict.turns == 3
    assert "in the original" in verdict.mismatch


def test_a_lua_error_is_a_mismatch():
    verdict = compare(SAFE_START, lua(turn_end="error('broken')").package, "seed", most_turns=4)

    assert "broken" in verdict.mismatch


def test_a_mod_with_nothing_to_do_is_found_out():
    roomy = Case("stack-limit", "", {"limit": 1_000})

    verdict = compare(roomy, lua(turn_end="").package, "seed", most_turns=2)

    assert (verdict.mismatch, verdict.mod_mattered) == (None, False)
