"""The cases of the mods that take no messages or orders of their own."""

from functools import partial

from msgspec.structs import replace

from bench.mod_parity.case import COMMERCE, LUCK, PENTAGRAM, TEAMS, WORLD, Case, cards
from bench.mod_parity.order_scripts import overflowing, rashly
from bench.mod_parity.table import Json

RASH = (rashly,)
COMMANDERS: Json = {"commanders": True}
PICKS: Json = {"manual_picks": True}
MULTI_ATTACK: Json = {"multi_attack": True, "base_income": 20}
FLAT_PRICE: Json = {"commerce": {"armies_per_price_step": 1_000}}
NO_GUARD: Json = {"one_army_stands_guard": False}

_ONE_WAY = [
    (land.name, other.name)
    for land in WORLD.territories[13::28]
    for other in WORLD.territories
    if other.id in land.neighbours[:2]
]
"""Few, since the original is slow to read the list, and does so for every order."""
_POOR_WORLD = replace(
    WORLD, bonuses=tuple(replace(bonus, value=-(bonus.id % 2)) for bonus in WORLD.bonuses)
)
_CLOSED = {"closed": [{"source": source, "target": target} for source, target in _ONE_WAY]}
_REMOVED = {"RemovedConnections": "".join(f",{one.upper()},{other}" for one, other in _ONE_WAY)}

better_not_fail = partial(
    Case, "better-not-fail-an-attack", "Betterdontfail", {"penalty": "defender_gains"}
)
overrider = partial(Case, "bonus-value-quick-overrider", "BonusValue_QuickOverrider")
deployment_limit = partial(Case, "deployment-limit", "DeployLimit")
dont_lose = partial(Case, "dont-lose-a-territory", "Dontloseaterritory")
late_airlifts = partial(Case, "late-airlifts", "LateAirlifts", scripts=RASH)
multiattacks = partial(Case, "limited-multiattacks", "LimitedMultiattack", scripts=RASH)
one_way = partial(Case, "one-way-connections", "OneWayConnections", _CLOSED, _REMOVED)
pentagram = partial(Case, "pentagram", "Pentagram", game_map=PENTAGRAM)
pestilence = partial(Case, "pestilence", "Pestilence")
picks_swap = partial(Case, "picks-swap", "PicksSwap", seats=2)
safe_start = partial(Case, "safe-start", "SafeStartMod")
smart_ones = partial(Case, "smart-ones", "SmartOnes", scripts=RASH)
spawnbarriers = partial(Case, "spawnbarriers", "Spawnbarriers")
medics = partial(Case, "special-units-are-medics", "Medic", {"only_attacking_units_prevent": True})
stack_limit = partial(Case, "stack-limit", "StackLimits")

CASES = (
    better_not_fail(game=LUCK),
    better_not_fail(game=COMMANDERS, scripts=RASH),
    better_not_fail(game=MULTI_ATTACK | TEAMS | NO_GUARD, scripts=RASH),
    overrider({"amount": 1}, {"Amount": 1}),
    overrider(
        {"amount": 3, "multiply": True, "from_value": True, "super_bonus_size": 6},
        {"Amount": 3, "Multiply": True, "ChangeDefaultBonus": True, "SuperBonus": 6},
    ),
    overrider(
        {"super_bonus_size": 5, "change_super_bonuses": True, "small_super_bonuses": True},
        {"SuperBonus": 5, "ChangeSuperBonuses": True, "SmalSuperBonuses": True},
    ),
    overrider(
        {"amount": -5, "super_bonus_size": 6, "change_super_bonuses": True},
        {"Amount": -5, "SuperBonus": 6, "ChangeSuperBonuses": True},
    ),
    overrider({"change_non_positive": True}, {"ChangeNegavtive": True}, game_map=_POOR_WORLD),
    deployment_limit(game={"base_income": 12}, scripts=(overflowing(5), rashly)),
    deployment_limit({"limit": 1}, {"MaxDeploy": 1}, scripts=(overflowing(1), rashly)),
    deployment_limit({"limit": 2}, {"MaxDeploy": 2}, COMMERCE, (overflowing(2), rashly)),
    dont_lose({"only_starts": True}, {}, {"starts_per_seat": 1}, seats=8),
    dont_lose({}, {"NoTerritory": True}, LUCK | COMMANDERS | {"starts_per_seat": 1}, seats=6),
    dont_lose({"only_starts": True}, {}, PICKS | TEAMS | cards("gift", "blockade"), RASH),
    late_airlifts(game=cards("airlift") | COMMANDERS),
    late_airlifts(game=cards("airlift", "gift", "blockade") | TEAMS | LUCK),
    multiattacks({"max_attacks": 2}, {"MaxAttacks": 2}, {"base_income": 20}),
    multiattacks(
        {"max_attacks": 3, "continue_after_failure": False},
        {"MaxAttacks": 3, "ContinueAttackIfFailed": False},
        MULTI_ATTACK | LUCK,
    ),
    multiattacks(
        {"max_attacks": 3, "trigger_cards": ["reinforcement", "gift", "spy"]},
        {"MaxAttacks": 3, "ReinforcementCard": True, "GiftCard": True, "SpyCard": True},
        MULTI_ATTACK | cards("reinforcement", "gift", "spy"),
    ),
    multiattacks(
        {"max_attacks": 0, "trigger_cards": ["airlift", "reconnaissance"]},
        {"MaxAttacks": 0, "AirliftCard": True, "ReconnaisanceCard": True},
        MULTI_ATTACK | cards("airlift", "reconnaissance"),
    ),
    one_way(),
    one_way(cards("airlift") | LUCK, RASH),
    pentagram(),
    pentagram(game=TEAMS | LUCK, scripts=RASH),
    pentagram(game=MULTI_ATTACK, scripts=RASH, seats=2),
    pestilence(game={"base_income": 10}),
    pestilence({"strength": 3}, {"PestilenceStrength": 3}, COMMANDERS | COMMERCE, RASH),
    picks_swap(game=PICKS),
    picks_swap(game=PICKS | LUCK | {"distribution": "random_warlords", "wastelands": 4}),
    safe_start(),
    safe_start({"turns": 3}, {"NumTurns": 3}, cards("bomb") | TEAMS | PICKS, RASH),
    smart_ones(),
    smart_ones(game={"neutral_armies": 1, "defense_kill_percent": 40} | LUCK | MULTI_ATTACK),
    spawnbarriers(),
    spawnbarriers({"armies": 0, "radius": 2}, {"ConnectedArmyNumber": 0, "Radius": 2}, PICKS),
    spawnbarriers({"radius": 3}, {"Radius": 3}, {"wastelands": 8, "starts_per_seat": 1}),
    medics(game=COMMANDERS),
    medics(game=COMMANDERS | LUCK | TEAMS | MULTI_ATTACK, scripts=RASH),
    stack_limit({"limit": 7, "reissue_moves": True}, {"StackLimit": 7}, {"wastelands": 5}),
    stack_limit(
        {"limit": 4, "include_neutral": False, "reissue_moves": True},
        {"StackLimit": 4, "IncludeNeutral": False},
        cards("airlift", "blockade") | {"wastelands": 5},
        RASH,
    ),
    stack_limit(
        {"limit": 8, "reissue_moves": True},
        {"StackLimit": 8},
        FLAT_PRICE | LUCK | MULTI_ATTACK,
        RASH,
    ),
)
