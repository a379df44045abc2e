"""Events in words."""

from warlog_games.arena import events

_DEATHS = {
    "team_kill": "dies for killing a teammate",
    "capture": "dies with its flag's capture",
    "water": "drowns",
    "death_surface": "touches a deadly surface",
    "mod": "is killed by a mod",
    "run_over": "is run over",
    "shot": "is shot",
    "genocide": "dies with its team",
}
_TEMPLATES: dict[type, str] = {
    events.GameStart: "the match starts",
    events.GameEnd: "the match ends: {0.ending.reason}",
    events.PlayerJoin: "seat {0.seat} joins as {0.team}",
    events.PlayerPart: "seat {0.seat} leaves",
    events.Spawned: "seat {0.seat} spawns",
    events.Rejected: "seat {0.seat} cannot {0.control}: {0.reason}",
    events.ShotFired: "shot {0.shot} is fired",
    events.ShotRicochet: "shot {0.shot} ricochets",
    events.ShotEnded: "shot {0.shot} ends: {0.reason}",
    events.FlagGrabbed: "seat {0.seat} takes the flag {0.flag}",
    events.FlagDropped: "seat {0.seat} drops the flag {0.flag}",
    events.FlagTransfer: "seat {0.thief} steals the flag {0.flag} from seat {0.seat}",
    events.Captured: "seat {0.seat} captures the {0.flag_team} flag",
    events.RabbitChosen: "seat {0.seat} is the rabbit",
}


def in_words(event: events.Report) -> str:
    match event:
        case events.PlayerDied():
            is_by_another = event.killer not in (None, event.seat)
            by = f" by seat {event.killer}" if is_by_another else ""
            text = f"seat {event.seat} {_DEATHS[event.cause]}{by}"
        case events.Teleported():
            who = f"seat {event.seat}" if event.shot is None else f"shot {event.shot}"
            text = f"{who} teleports from {event.source} to {event.target}"
        case events.ScoreChanged():
            whose = f"{event.team} score" if event.team else f"seat {event.seat} {event.count}"
            text = f"{whose}: {event.old} to {event.new}"
        case events.ShotFired(seat=int(seat)):
            text = f"seat {seat} fires shot {event.shot}"
        case _:
            text = _TEMPLATES[type(event)].format(event)
    return f"tick {event.tick}: {text}"
