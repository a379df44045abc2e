"""Other mods that get in a built-in's way, and ways to see what it did."""

from collections import Counter

from tests.conquest.hooks.samples import mod
from tests.conquest.kit import NAMES, LiveGame, draw_map
from warlog_games.conquest.events import Announced, OrderSkipped
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.modding import GameReader, TerritoryChange, Unit


def veto(*orders):
    return mod("veto", on_order=lambda call: call.order in orders and call.skip())


def reinforcing(territory, armies, after):
    """Adds armies once that order has run."""
    gain = TerritoryChange(territory, add_armies=armies)
    return mod("gain", on_order=lambda call: call.order == after and call.add_event("", gain))


def at_turn_end(*changes):
    return mod("ending", on_turn_end=lambda call: call.add_event("", *changes))


def tanks(**owners):
    """`peru=RED` starts the game with a red unit on Peru, whose id is "peru"."""
    changes = [
        TerritoryChange(NAMES.index(name) + 1, add_units=(Unit(name, owner, damage_to_kill=50),))
        for name, owner in owners.items()
    ]
    return mod("tanks", on_start_game=lambda call: call.edit(*changes))


def units_on(game, territory):
    seen = next(land for land in game.view().territories if land.id == territory)
    return [(unit.id, unit.owner) for unit in seen.units or ()]


def armies_on(game, *territories):
    return [game.at(land).armies for land in territories]


def skipped(told):
    return [each.order for each in told.of(OrderSkipped)]


def announced(told):
    return [each.message for each in told.of(Announced)]


def bonus_values(mods, bonuses, settings, seed):
    game = LiveGame(
        CONQUEST, draw_map(range(1, 9), bonuses=bonuses), settings, seed=seed, mods=mods
    )
    return [bonus.value for bonus in game.rules.atlas.bonuses.values()]


def counted(monkeypatch, *questions):
    """How often mods ask the game each of these from now on."""
    asked = Counter()

    def counting(answer):
        def ask(*arguments):
            asked[answer.__name__] += 1
            return answer(*arguments)

        return ask

    for question in questions:
        monkeypatch.setattr(GameReader, question, counting(getattr(GameReader, question)))
    return asked
