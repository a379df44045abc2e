"""A mod that does at random all that mods can do to a board, for the property tests."""

import random

from tests.conquest.kit import LiveGame
from tests.conquest.random_games import random_map, random_settings
from warlog_engine import Mod
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.modding import (
    CardChange,
    FogMod,
    GoldChange,
    IncomeChange,
    LiftFog,
    TerritoryChange,
    Unit,
)

_FLAGS = ("airlifts_to_self", "airlifts_to_teammate", "transfers_to_teammate", "can_be_gifted")
_PRIORITIES = (0, 2_999, 3_000, 5_999, 6_000, 8_999, 9_000, 9_001)


def random_unit(rng, unit_id, owners):
    if rng.random() < 0.05:
        return Unit(unit_id, rng.choice(owners), kind="commander")
    return Unit(
        unit_id,
        rng.choice(owners),
        attack=rng.randint(-2, 9),
        defense=rng.randint(-2, 9),
        attack_factor=rng.choice([1, 1, 0, 0.5, 1.25]),
        defense_factor=rng.choice([1, 1, 0, 0.5, 1.25]),
        combat_order=rng.choice([-5, 0, 5, 20_000]),
        health=rng.choice([None, None, 0, 3, 12]),
        damage_to_kill=rng.randint(0, 6),
        damage_absorbed=rng.randint(0, 6),
        visible_to_all=rng.random() < 0.2,
        **{flag: rng.random() < 0.5 for flag in _FLAGS},
    )


def random_contents(rng, territory, owners, ids="u"):
    """A change to what stands on a territory. Its units' ids start with `ids`."""
    added = [f"{ids}{rng.randrange(20)}" for _ in range(rng.randint(0, 2))]
    return TerritoryChange(
        territory,
        add_armies=rng.randint(-4, 4),
        cities=rng.choice([None, 0, 2]),
        add_units=tuple(random_unit(rng, unit_id, owners) for unit_id in added),
        remove_units=(f"{ids}{rng.randrange(20)}",),
        add_structures={rng.choice(["mine", "fort"]): rng.randint(-1, 2)},
    )


def _random_fog(rng, game):
    fog_id = f"fog {rng.randrange(4)}"
    if rng.random() < 0.2:
        return LiftFog(fog_id)
    return FogMod(
        fog_id,
        level=rng.choice(["visible", "owner_only", "fogged", "fogged"]),
        priority=rng.choice(_PRIORITIES),
        territories=tuple(rng.sample(game.territories, rng.choice([0, 4, 12]))),
        land_of=rng.choice([None, None, 0, *game.seats]),
        seats=rng.choice([None, tuple(rng.sample(game.seats, 2))]),
        message=rng.choice(["", fog_id]),
    )


def _random_changes(rng, game):
    owners, seat = (0, *game.seats), rng.choice(game.seats)
    yield from (random_contents(rng, land, owners) for land in rng.sample(game.territories, 5))
    yield TerritoryChange(rng.choice(game.territories), owner=rng.choice(owners))
    yield _random_fog(rng, game)
    yield IncomeChange(seat, rng.randint(-9, 9), rng.choice([None, rng.choice(game.bonuses).id]))
    card = rng.choice(list(game.settings.cards.in_game()))
    yield CardChange(seat, card, rng.randint(-2, 2), rng.randint(-1, 2))
    if game.settings.commerce:
        yield GoldChange(seat, rng.randint(-9, 9))


class Chaos(Mod):
    name = "chaos"
    game_type = "conquest"

    def on_created(self, call):
        call.add_card("chaos/wild", pieces=1, initial_pieces=1, duration=1)

    def on_start_game(self, call):
        call.edit(*self._changes(call), *self._changes(call))

    def on_turn_start(self, call):
        call.add_event("", *self._changes(call))

    on_turn_end = on_turn_start

    def _changes(self, call):
        return _random_changes(random.Random(self.dice.below("chaos", 2**32)), call.game)


def chaotic_game(seed):
    rng = random.Random(seed)
    seats = rng.randint(2, 5)
    settings = random_settings(rng, seats) | {"most_turns_without_humans": 50}
    terms = {"seats": seats, "seed": str(seed), "mods": [(Chaos, {})]}
    return LiveGame(CONQUEST, random_map(rng), settings, **terms), rng
