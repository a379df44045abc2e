"""The 20 flags that BZFlag's players proposed on its wiki.

Two have new codes, since theirs were taken: Delayed Shot is DL, and Sensor Echo is EC.
"""

from warlog_games.arena.flags.declaration import FlagType

PROPOSED_FLAGS = (
    FlagType(
        "CS",
        "Cloaked Shot",
        "good",
        "Shots are out of sight, but for a glow nearby.",
        {"shots_out_of_sight": True},
        drawback="Radar still shows them.",
        countered_by=("SE",),
    ),
    FlagType(
        "LG",
        "Low Gravity",
        "good",
        "Jumps higher.",
        {"gravity": 0.75},
        drawback="Longer in the air, without steering.",
        requires="jumping",
    ),
    FlagType(
        "LS",
        "Long Shot",
        "good",
        "Shots go further.",
        {"shot_life": 1.5},
        drawback="Its own ricochets last longer.",
    ),
    FlagType(
        "BF",
        "BackFire",
        "good",
        "Fires to the rear.",
        {"shoots_backward": True},
        drawback="Cannot fire forward.",
    ),
    FlagType(
        "ES",
        "Extra Shot",
        "good",
        "One more reload slot.",
        {"extra_slots": 1.0},
        countered_by=("SH",),
    ),
    FlagType("LR", "Long Reload", "bad", "Reloads take twice as long.", {"reload": 2.0}),
    FlagType("DS", "Don't Stop", "bad", "Never slower than half speed.", {"never_stops": True}),
    FlagType("EC", "Sensor Echo", "bad", "Radar shows every tank twice.", {"echoes": True}),
    FlagType("DL", "Delayed Shot", "bad", "Shots leave two seconds late.", {"shot_delay_s": 2.0}),
    FlagType(
        "SM", "SlowMotion", "bad", "Drives and turns at half speed.", {"speed": 0.5, "turn": 0.5}
    ),
    FlagType(
        "HG",
        "High Gravity",
        "bad",
        "Jumps lower, and falls faster.",
        {"gravity": 1.5},
        requires="jumping",
    ),
    FlagType(
        "DZ", "Daze", "bad", "Teammates look like enemies.", {"dazed": True}, requires="teammates"
    ),
    FlagType(
        "SP",
        "Spread",
        "good",
        "Three shots: ahead, and 45 degrees to each side.",
        {"spread": True, "reload": 1.5},
        drawback="Reloads slowly, and hits teammates.",
    ),
    FlagType(
        "RD",
        "Radar",
        "good",
        "Radar where there is none, and for jammed teammates nearby.",
        {"own_radar": True},
        countered_by=("ST",),
        requires="radar_to_gain",
    ),
    FlagType(
        "BR",
        "Boomerang",
        "good",
        "A shot that circles back through every tank but its owner.",
        {"shot_path": "boomerang", "shot_life": "2 / _reloadTime", "reload": 3.0},
        drawback="Reloads very slowly.",
    ),
    FlagType(
        "MY",
        "Mysteriously Mysterious",
        "good",
        "Has another flag's effect, and does not say which.",
        {"borrows": "any"},
        drawback="The effect may be bad.",
    ),
    FlagType(
        "SS", "SlowShot", "bad", "Shots fly half as fast and half as far.", {"shot_speed": 0.5}
    ),
    FlagType(
        "NG", "Negativity", "bad", "Another bad effect every five seconds.", {"borrows": "bad"}
    ),
    FlagType(
        "HL",
        "Healing",
        "bad",
        "Its beam takes a bad flag away, or gives a good one.",
        {
            "shot_path": "beam",
            "shot_speed": "_thiefAdShotVel",
            "shot_life": "_thiefAdLife",
            "reload": "1 / _thiefAdRate",
            "on_hit": "heal",
        },
    ),
    FlagType(
        "NR",
        "No Ricochet",
        "bad",
        "Shots never bounce.",
        {"ricochet": "never"},
        requires="ricochet",
    ),
)
