"""BZFlag's 46 flags."""

from warlog_games.arena.flags.declaration import FlagType
from warlog_games.arena.teams import FLAG_OF_TEAM

STOCK_FLAGS = (
    *(
        FlagType(code, f"{team.title()} Team", "team", "Carry it to a base.")
        for team, code in FLAG_OF_TEAM.items()
    ),
    FlagType("V", "High Speed", "good", "Drives faster.", {"speed": "_velocityAd"}),
    FlagType("QT", "Quick Turn", "good", "Turns faster.", {"turn": "_angularAd"}),
    FlagType(
        "A", "Agility", "good", "A sharp change of speed gives a short burst.", {"agile": True}
    ),
    FlagType(
        "OO",
        "Oscillation Overthruster",
        "good",
        "Drives through buildings, but cannot fire or reverse in them.",
        {"drives_through": True},
    ),
    FlagType(
        "F",
        "Rapid Fire",
        "good",
        "Faster shots and reloads, with less range.",
        {"shot_speed": "_rFireAdVel", "shot_life": "_rFireAdLife", "reload": "1 / _rFireAdRate"},
    ),
    FlagType(
        "MG",
        "Machine Gun",
        "good",
        "Very quick reloads, with very little range.",
        {"shot_speed": "_mGunAdVel", "shot_life": "_mGunAdLife", "reload": "1 / _mGunAdRate"},
    ),
    FlagType(
        "L",
        "Laser",
        "good",
        "A beam that crosses the world at once. Reloads slowly.",
        {
            "shot_path": "beam",
            "shot_speed": "_laserAdVel",
            "shot_life": "_laserAdLife",
            "reload": "1 / _laserAdRate",
        },
    ),
    FlagType(
        "GM",
        "Guided Missile",
        "good",
        "Shots steer toward the locked tank.",
        {"shot_path": "guided", "shot_life": "_gmAdLife"},
    ),
    FlagType(
        "R", "Ricochet", "good", "Shots bounce.", {"ricochet": "always"}, requires="no_ricochet"
    ),
    FlagType(
        "SB",
        "Super Bullet",
        "good",
        "Shots pass through walls, and hit zoned tanks.",
        {"shoots_through": True},
    ),
    FlagType(
        "SW",
        "Shock Wave",
        "good",
        "A growing sphere kills all within it.",
        {"shot_path": "wave", "shot_life": "_shockAdLife"},
    ),
    FlagType(
        "IB", "Invisible Bullet", "good", "Shots are off others' radar.", {"shots_off_radar": True}
    ),
    FlagType("ST", "Stealth", "good", "Off radar, and cannot be locked.", {"off_radar": True}),
    FlagType(
        "CL",
        "Cloaking",
        "good",
        "Out of sight, and missed by lasers.",
        {"out_of_sight": True, "immune_to": ("L",)},
    ),
    FlagType(
        "MQ",
        "Masquerade",
        "good",
        "Looks like a teammate, except on radar.",
        {"masquerades": True},
        requires="teammates",
    ),
    FlagType("SE", "Seer", "good", "Sees through every disguise.", {"seer": True}),
    FlagType("ID", "Identify", "good", "Tells the type of the nearest flag.", {"identifies": True}),
    FlagType("T", "Tiny", "good", "A small target.", {"size": "_tinyFactor"}),
    FlagType("N", "Narrow", "good", "Hard to hit from the front.", {"narrow": True}),
    FlagType("SH", "Shield", "good", "A hit only knocks the flag off.", {"shield": True}),
    FlagType("SR", "Steamroller", "good", "Kills tanks that come close.", {"steamroller": True}),
    FlagType(
        "PZ",
        "Phantom Zone",
        "good",
        "A teleporter zones the tank: walls and most shots then miss it.",
        {"phantom": True},
        requires="teleporters",
    ),
    FlagType(
        "G",
        "Genocide",
        "good",
        "A kill takes the victim's whole team.",
        {"genocide": True},
        requires="teammates",
    ),
    FlagType("JP", "Jumping", "good", "May jump.", {"jumps": "always"}, requires="no_jumping"),
    FlagType(
        "WG",
        "Wings",
        "good",
        "Flaps, and steers in the air.",
        {"wings": True, "gravity": "_wingsGravity / _gravity"},
    ),
    FlagType(
        "TH",
        "Thief",
        "good",
        "Small and fast. Its beam steals a flag.",
        {
            "shot_path": "beam",
            "shot_speed": "_thiefAdShotVel",
            "shot_life": "_thiefAdLife",
            "reload": "1 / _thiefAdRate",
            "on_hit": "steal",
            "size": "_thiefTinyFactor",
            "speed": "_thiefVelAd",
        },
    ),
    FlagType(
        "BU", "Burrow", "good", "Sinks below level shots, but can be run over.", {"burrows": True}
    ),
    FlagType("US", "Useless", "good", "Does nothing."),
    FlagType("B", "Blindness", "bad", "No sight.", {"blind": True}),
    FlagType("JM", "Jamming", "bad", "No radar.", {"jammed": True}),
    FlagType(
        "CB",
        "Colorblindness",
        "bad",
        "Everyone looks like a rogue.",
        {"colorblind": True},
        requires="teammates",
    ),
    FlagType(
        "WA", "Wide Angle", "bad", "Tells the client to distort the view.", {"wide_angle": True}
    ),
    FlagType("O", "Obesity", "bad", "A large target.", {"size": "_obeseFactor"}),
    FlagType("LT", "Left Turn Only", "bad", "Cannot turn right.", {"never_goes": "right"}),
    FlagType("RT", "Right Turn Only", "bad", "Cannot turn left.", {"never_goes": "left"}),
    FlagType("FO", "Forward Only", "bad", "Cannot reverse.", {"never_goes": "back"}),
    FlagType("RO", "Reverse Only", "bad", "Cannot go forward.", {"never_goes": "forward"}),
    FlagType(
        "RC",
        "Reverse Controls",
        "bad",
        "Speed and turn are swapped in sign.",
        {"reversed_controls": True},
    ),
    FlagType("M", "Momentum", "bad", "Slow to change speed or turn.", {"momentum": True}),
    FlagType("NJ", "No Jumping", "bad", "Cannot jump.", {"jumps": "never"}, requires="jumping"),
    FlagType("TR", "Trigger Happy", "bad", "Fires whenever it can.", {"trigger_happy": True}),
    FlagType("BY", "Bouncy", "bad", "Keeps jumping.", {"jumps": "by_itself"}),
)
