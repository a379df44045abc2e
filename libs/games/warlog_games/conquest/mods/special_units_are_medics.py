"""Special Units Are Medics: those who fall beside a special unit rise again."""

from functools import partial

from pydantic import Field

from warlog_engine import Example, ModSettings
from warlog_games.conquest.modding import GameReader, OrderCall, Outcome, TerritoryChange
from warlog_games.conquest.mods.aftermath import ReactingMod
from warlog_games.conquest.mods.board import attack_in, has_special_unit, is_special
from warlog_games.conquest.orders import Move


class MedicsSettings(ModSettings):
    only_attacking_units_prevent: bool = Field(
        default=False,
        title="Only attacking units prevent healing",
        description="Heal even if a special unit defends, or stays behind on the attack's source.",
    )


class SpecialUnitsAreMedics(ReactingMod[MedicsSettings]):
    """A special unit beside a battle between plain armies gets its owner's dead back."""

    name = "special-units-are-medics"
    game_type = "conquest"
    settings_model = MedicsSettings
    example = Example(game_settings={"commanders": True})

    def consider(self, call: OrderCall) -> None:
        game, attack = call.game, attack_in(call)
        if attack is None or self._is_ruled_out(game, attack):
            return
        sides = call.seat, game.owner(attack.target)
        medics: dict[int, int] = {}
        for land in game.neighbours(attack.target):
            if land != attack.source and game.owner(land) in sides and has_special_unit(game, land):
                medics.setdefault(game.owner(land), land)
        if medics:
            self.after(call, partial(_heal, call, medics))

    def _is_ruled_out(self, game: GameReader, attack: Move) -> bool:
        at_an_end = has_special_unit(game, attack.source) or has_special_unit(game, attack.target)
        return at_an_end and not self.settings.only_attacking_units_prevent


def _heal(battle: OrderCall, medics: dict[int, int], call: OrderCall) -> None:
    result = battle.result
    if result is None or is_special(result.sent):
        return
    for owner, land in medics.items():
        dead = _dead(result, are_attackers=owner == battle.seat)
        if dead and call.game.owner(land) == owner:
            revival = TerritoryChange(land, add_armies=dead)
            call.add_event("A medic revives the fallen.", revival, visible_to=())


def _dead(result: Outcome, are_attackers: bool) -> int:
    return (result.attackers_killed if are_attackers else result.defenders_killed).armies
