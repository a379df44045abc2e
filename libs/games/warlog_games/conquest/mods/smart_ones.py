"""Smart Ones: no hopeless duels."""

from warlog_engine import Example, Mod, ModSettings
from warlog_games.conquest.modding import Force, OrderCall

_LONE_ARMY = Force(1)


class SmartOnes(Mod[ModSettings]):
    """Skips an attack of one army on one army, unless a special unit takes part."""

    name = "smart-ones"
    game_type = "conquest"
    # Against so weak a defence one army beats one, so bots try it.
    example = Example(game_settings={"defense_kill_percent": 40})

    def on_order(self, call: OrderCall) -> None:
        result = call.result
        if (
            result is not None
            and result.is_attack
            and result.sent == result.defenders == _LONE_ARMY
        ):
            call.skip("One army does not attack one army.")
