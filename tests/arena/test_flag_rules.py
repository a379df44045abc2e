import pytest

from warlog_games.arena.flags.built_in import FLAGS
from warlog_games.arena.flags.checks import faults_among
from warlog_games.arena.flags.trials import Trials
from warlog_games.arena.modding import FlagType, flag_faults

SHOTS = ("", "F", "MG", "R", "L", "SB", "GM", "SW")


def idea(effects, kind="bad", code="XX", **more):
    return FlagType(code, "Idea", kind, more.pop("description", "An idea."), effects, **more)


@pytest.mark.parametrize("code", [code for code, flag in FLAGS.items() if flag.kind != "team"])
@pytest.mark.long(after=12)
def test_a_built_in_flag_passes_the_rules(code):
    others = [flag for flag in FLAGS.values() if flag.code != code]

    assert faults_among(FLAGS[code], others) == []


@pytest.mark.parametrize(
    ("flag", "rule"),
    [
        (idea({"speed": 0.9}, code="GM"), "new_and_brief"),
        (idea({"speed": 1.5, "turn": 1.0}), "new_and_brief"),
        (idea({"speed": 0.9}, description="long " * 41), "new_and_brief"),
        (idea({"off_radar": True, "out_of_sight": True}), "limited_power"),
        (idea({"immune_to": SHOTS}), "limited_power"),
        (idea({"wins_the_match": True}), "limited_power"),
        (idea({"speed": 1.5, "turn": 1.5}), "no_combinations"),
        (idea({"speed": 1.1}, "good", countered_by=("ZZ",)), "balance"),
        (idea({"on_hit": "steal"}), "shots_kill"),
        (idea({"gravity": 2.0}, requires="jumping"), "no_needed_settings"),
        (idea({"speed": 0.1}), "not_crippling"),
        (idea({"immune_to": ("ZZ",), "speed": 1.0}), "useful"),
    ],
)
def test_a_new_flag_that_breaks_a_rule_is_told_which(flag, rule):
    assert [fault.rule for fault in flag_faults(flag)] == [rule]


def test_the_trial_of_an_idle_holder_notices_its_death():
    # It fires slow missiles, and cannot help driving into them.
    effects = {"trigger_happy": True, "shot_path": "guided", "shot_speed": 0.1, "never_stops": True}
    flag = idea(effects)

    assert not Trials(flag, [flag]).spares_its_holder()
