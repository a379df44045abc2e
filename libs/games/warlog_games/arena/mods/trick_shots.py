"""Trick shots: a kill is worth more for each bounce and teleport of its shot."""

from pydantic import Field

from warlog_engine import Example, Mod, ModSettings
from warlog_games.arena.modding import Notice, events


class TrickSettings(ModSettings):
    most_bonus: int = Field(3, ge=1, le=100, description="The most extra wins for one kill.")


class TrickShots(Mod[TrickSettings]):
    """A kill earns an extra win for each time that its shot bounced or teleported."""

    name = "trick-shots"
    game_type = "arena"
    settings_model = TrickSettings
    example = Example(game_settings={"ricochet": True})

    def on_shot_ricochet(self, call: Notice[events.ShotRicochet]) -> None:
        _count_trick(call, call.event.shot)

    def on_teleported(self, call: Notice[events.Teleported]) -> None:
        if call.event.shot is not None:
            _count_trick(call, call.event.shot)

    def on_player_died(self, call: Notice[events.PlayerDied]) -> None:
        death = call.event
        if death.shot is None or death.killer is None or death.killer == death.seat:
            return
        is_team_kill = death.team == death.killer_team != "rogue" and call.settings.mode != "open"
        if not is_team_kill and (tricks := call.get_shot_metadata(death.shot, "tricks")):
            call.add_player_score(death.killer, wins=min(tricks, self.settings.most_bonus))


def _count_trick(call: Notice[events.ShotRicochet] | Notice[events.Teleported], shot: int) -> None:
    call.set_shot_metadata(shot, "tricks", (call.get_shot_metadata(shot, "tricks") or 0) + 1)
