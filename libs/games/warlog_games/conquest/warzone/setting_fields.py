"""Each field of Warzone's settings object, with the setting of ours that it becomes."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, NoReturn

from warlog_games.conquest.maps.findings import EntryError
from warlog_games.conquest.maps.formats.json_node import Node
from warlog_games.conquest.settings import CardKind
from warlog_games.conquest.warzone import scalars
from warlog_games.conquest.warzone.scalars import flag, is_off, signed, word

Reader = Callable[[Node], Any]


class Field(NamedTuple):
    ours: str
    """Dotted, if it lies inside another setting."""
    read: Reader = signed


Fields = dict[str, "Field | Fields"]
"""A nested table stands for an object whose fields are read one by one."""

_percent = partial(scalars.scaled, scale=100)
_seconds = partial(scalars.scaled, scale=60)


def _one_of(**meanings: object) -> Reader:
    return partial(word, meanings=meanings)


def _optional(read: Reader) -> Reader:
    """Warzone also switches such a setting off with 0."""
    return lambda node: None if is_off(node) else read(node) or None


def _distribution(node: Node) -> str | int:
    mode = scalars.whole(node, least=-2)
    return {0: "full", -1: "random_warlords", -2: "random_cities"}.get(mode, mode)


def _territory_limit(node: Node) -> int | None:
    """Warzone puts a word here when there is no limit."""
    is_word = scalars.spelling(node).replace(" ", "").isalpha() and isinstance(node.value, str)
    return None if is_word else signed(node) or None


def _is_instant(node: Node) -> bool:
    said = scalars.spelling(node)
    return "accept" not in said and (said == "instant" or flag(node))


def _bank_share(node: Node) -> int:
    if scalars.fraction(node) > 1:
        raise scalars.unexpected(node, "a share from 0 to 1")
    return _percent(node)


def _bonus_values(node: Node) -> list[dict[str, int]]:
    overrides = () if is_off(node) else node.items()
    return [
        {"bonus": each["bonusID"].identifier(), "value": signed(each["value"])}
        for each in overrides
    ]


def _only_off(node: Node) -> None:
    if not is_off(node):
        _refuse(node, "Warlog does not know the keys inside this")


def _no_mods(node: Node) -> None:
    if not is_off(node):
        _refuse(node, "Warzone's mods cannot be brought along")


def _refuse(node: Node, why: str) -> NoReturn:
    raise EntryError("unsupported", why, node.path)


def _card(kind: CardKind, **extras: Field) -> Fields:
    fields = {
        "NumPieces": Field("pieces"),
        "InitialPieces": Field("initial_pieces"),
        "MinimumPiecesPerTurn": Field("minimum_per_turn"),
        "Weight": Field("weight", scalars.fraction),
        **extras,
    }
    return {name: Field(f"cards.{kind}.{ours}", read) for name, (ours, read) in fields.items()}


_DURATION = Field("duration")
_MULTIPLIER = Field("multiply_percent", _percent)
_REINFORCEMENT_MODES = {"0": "fixed", "1": "by_territories", "2": "by_round"}

CARDS: dict[str, CardKind] = {
    "ReinforcementCard": "reinforcement",
    "SpyCard": "spy",
    "EmergencyBlockadeCard": "emergency_blockade",
    "AbandonCard": "emergency_blockade",
    "OrderPriorityCard": "order_priority",
    "OrderDelayCard": "order_delay",
    "AirliftCard": "airlift",
    "GiftCard": "gift",
    "DiplomacyCard": "diplomacy",
    "SanctionsCard": "sanctions",
    "ReconnaissanceCard": "reconnaissance",
    "SurveillanceCard": "surveillance",
    "BlockadeCard": "blockade",
    "BombCard": "bomb",
}
_CARD_EXTRAS: dict[CardKind, dict[str, Field]] = {
    "reinforcement": {
        "Mode": Field("mode", _one_of(**_REINFORCEMENT_MODES)),
        "FixedArmies": Field("armies"),
        "ProgressivePercentage": Field("per_mille", partial(scalars.scaled, scale=1_000)),
    },
    "spy": {"Duration": _DURATION, "CanSpyOnNeutral": Field("on_neutral", flag)},
    "emergency_blockade": {"MultiplyAmount": _MULTIPLIER},
    "diplomacy": {"Duration": _DURATION},
    "sanctions": {"Duration": _DURATION, "Percentage": Field("percent", _percent)},
    "reconnaissance": {"Duration": _DURATION},
    "surveillance": {"Duration": _DURATION},
    "blockade": {"MultiplyAmount": _MULTIPLIER},
}
_FOGS = _one_of(
    NoFog="none",
    LightFog="light",
    ModerateFog="dense",
    Foggy="normal",
    VeryFoggy="heavy",
    ExtremeFog="complete",
)

MODS = "mods"
"""Not a setting: a game's mods are named beside its settings."""

FIELDS: Fields = {
    "Fog": Field("fog", _FOGS),
    "AutomaticTerritoryDistribution": Field("manual_picks", _one_of(Automatic=False, Manual=True)),
    "DistributionMode": Field("distribution", _distribution),
    "TerritoryLimit": Field("starts_per_seat", _territory_limit),
    "InitialPlayerArmiesPerTerritory": Field("start_armies"),
    "InitialNeutralsInDistribution": Field("unpicked_armies"),
    "InitialNonDistributionArmies": Field("neutral_armies"),
    "Wastelands": {
        "NumberOfWastelands": Field("wastelands"),
        "WastelandSize": Field("wasteland_armies"),
    },
    "CustomScenario": Field("scenario", _only_off),
    "MinimumArmyBonus": Field("base_income"),
    "BonusArmyPer": Field("territories_per_army", _optional(signed)),
    "ArmyCap": Field("army_cap_percent", _optional(_percent)),
    "OverriddenBonuses": Field("bonus_values", _bonus_values),
    "LocalDeployments": Field("local_deployments", flag),
    "Commerce": Field("commerce", _only_off),
    "MoveOrder": Field(
        "move_order", _one_of(Cycle="cycle", Random="random", NoLuckCycle="no_luck_cycle")
    ),
    "OneArmyStandsGuard": Field("one_army_stands_guard", flag),
    "MultiAttack": Field("multi_attack", flag),
    "NoSplit": Field("no_split", flag),
    "AllowPercentageAttacks": Field("allow_percentages", flag),
    "AllowAttackOnly": Field("allow_attack_only", flag),
    "AllowTransferOnly": Field("allow_transfer_only", flag),
    "OffensiveKillRate": Field("offense_kill_percent"),
    "DefensiveKillRate": Field("defense_kill_percent"),
    "LuckModifier": Field("luck_percent", _percent),
    "RoundingMode": Field(
        "rounding", _one_of(StraightRound="straight", WeightedRandom="weighted_random")
    ),
    "Commanders": Field("commanders", flag),
    **{name: _card(kind, **_CARD_EXTRAS.get(kind, {})) for name, kind in CARDS.items()},
    "NumberOfCardsToReceiveEachTurn": Field("pieces_per_turn"),
    "MaxCardsHold": Field("hand_limit"),
    "CardPlayingsFogged": Field("hide_card_plays", flag),
    "CardsHoldingAndReceivingFogged": Field("hide_hands", flag),
    "AutoBoot": Field("auto_boot_seconds", _optional(_seconds)),
    "DirectBoot": Field("direct_boot_seconds", _optional(_seconds)),
    "BankingBootTimes": {
        "BankAmount": Field("bank_percent", _bank_share),
        "InitialBankInMinutes": Field("initial_bank_seconds", _seconds),
    },
    "AllowVacations": Field("allow_vacations", flag),
    "InstantSurrender": Field("instant_surrender", _is_instant),
    "BootedPlayersTurnIntoAIs": Field("ai_replaces_booted", flag),
    "SurrenderedPlayersTurnIntoAIs": Field("ai_replaces_surrendered", flag),
    "TimesCanComeBackFromAI": Field("returns_from_ai"),
    "AIsSurrenderWhenOneHumanRemains": Field("ais_surrender_to_last_human", flag),
    "Mods": Field(MODS, _no_mods),
}

NOT_RULES = (
    "PersonalMessage",
    "Pace",
    "PrivateMessaging",
    "PracticeGame",
    "RankedGame",
    "Map",
    "VoteBoot",
)
"""These change nothing in how a game is played. Warzone itself has dropped the vote to boot."""
