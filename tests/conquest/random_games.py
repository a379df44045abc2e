"""Random maps and settings, for the property tests."""

from warlog_games.conquest.maps.model import Bonus, Map, Territory
from warlog_games.conquest.settings import CARD_KINDS

_SWITCHES = (
    "manual_picks",
    "one_army_stands_guard",
    "multi_attack",
    "allow_percentages",
    "allow_attack_only",
    "allow_transfer_only",
    "commanders",
    "hide_card_plays",
    "hide_hands",
    "instant_surrender",
    "ai_replaces_surrendered",
    "ais_surrender_to_last_human",
)


def random_map(rng, bonuses=6):
    """A ring with short cuts, some of them one-way, and ids that have gaps."""
    ids = sorted(rng.sample(range(200), 3 * bonuses))
    borders = {(land, ids[at - 1]) for at, land in enumerate(ids)}
    borders |= {(target, source) for source, target in borders}
    borders |= {tuple(rng.sample(ids, 2)) for _ in range(bonuses)}
    values = [-1, *(rng.randint(1, 4) for _ in range(bonuses - 1))]
    return Map(
        name="Random",
        territories=tuple(
            Territory(land, str(land), tuple(sorted(b for a, b in borders if a == land)))
            for land in ids
        ),
        bonuses=tuple(
            Bonus(at, str(at), value, tuple(ids[3 * at : 3 * at + 3]))
            for at, value in enumerate(values)
        ),
    )


def random_settings(rng, seats):
    economy = rng.choice([{}, {"local_deployments": True}, {"commerce": {"city_price": 3}}])
    return {
        **{switch: rng.random() < 0.5 for switch in _SWITCHES},
        **economy,
        "no_split": rng.random() < 0.15,
        "teams": rng.choice([[], [], 2, [[1, 2]]]) if seats > 2 else [],
        "fog": rng.choice(["none", "light", "dense", "normal", "heavy", "complete"]),
        "distribution": rng.choice(["full", "random_warlords", "random_cities"]),
        "starts_per_seat": rng.choice([1, 2, 3, None]),
        "neutral_armies": rng.randint(0, 2),
        "wastelands": rng.choice([0, 2, 30]),
        "territories_per_army": rng.choice([None, 1]),
        "army_cap_percent": rng.choice([None, None, 600]),
        "move_order": rng.choice(["cycle", "random", "no_luck_cycle"]),
        "offense_kill_percent": rng.choice([60, 60, 100]),
        "defense_kill_percent": rng.choice([70, 70, 0, 100]),
        "luck_percent": rng.choice([0, 16, 100]),
        "rounding": rng.choice(["straight", "weighted_random"]),
        "cards": {kind: _random_card(kind, rng) for kind in CARD_KINDS if rng.random() < 0.6},
        "pieces_per_turn": rng.randint(0, 4),
        "hand_limit": rng.randint(0, 6),
        "most_turns_without_humans": 3,
    }


def _random_card(kind, rng):
    card = {"pieces": rng.randint(1, 3), "initial_pieces": rng.randint(0, 2)}
    extras = {
        "reinforcement": {"mode": rng.choice(["fixed", "by_territories", "by_round"])},
        "spy": {"on_neutral": True, "duration": 2},
        "sanctions": {"percent": rng.choice([50, 100, -50])},
    }
    return card | {"weight": rng.randint(0, 3)} | extras.get(kind, {})
