"""Warzone's enums. Scripts store these numbers, so none may ever change."""

from enum import IntEnum
from typing import NamedTuple

from warlog_games.conquest.settings import CardKind


def _numbered(names: str, first: int = 1, step: int = 1) -> dict[str, int]:
    return {name: first + at * step for at, name in enumerate(names.split())}


class Control(IntEnum):
    Keep = 0
    Skip = 1
    SkipAndSupressSkippedMessage = 2


class Nobody(IntEnum):
    Neutral = 0
    Fog = -1
    AvailableForDistribution = -2


class Card(NamedTuple):
    kind: CardKind
    phase: str
    fields: str = ""
    """Of its settings, after the four that every card has."""
    play_fields: str = ""


GOLD = 1
PHASE_STEP = 100

CARDS = {
    "Reinforcement": Card(
        "reinforcement", "ReinforcementCards", "Mode ProgressivePercentage FixedArmies"
    ),
    "Spy": Card("spy", "SpyingCards", "Duration CanSpyOnNeutral", "TargetPlayerID:integer"),
    "Abandon": Card(
        "emergency_blockade",
        "EmergencyBlockadeCards",
        "MultiplyAmount",
        "TargetTerritoryID:integer",
    ),
    "OrderPriority": Card("order_priority", "OrderPriorityCards"),
    "OrderDelay": Card("order_delay", "Attacks"),
    "Airlift": Card(
        "airlift", "Airlift", "", "FromTerritoryID:integer ToTerritoryID:integer Armies:Armies"
    ),
    "Gift": Card("gift", "Gift", "", "TerritoryID:integer GiftTo:integer"),
    "Diplomacy": Card(
        "diplomacy", "DiplomacyCards", "Duration", "PlayerOne:integer PlayerTwo:integer"
    ),
    "Sanctions": Card(
        "sanctions", "SanctionCards", "Duration Percentage", "SanctionedPlayerID:integer"
    ),
    "Reconnaissance": Card("reconnaissance", "SpyingCards", "Duration", "TargetTerritory:integer"),
    "Surveillance": Card("surveillance", "SpyingCards", "Duration", "TargetBonus:integer"),
    "Blockade": Card("blockade", "BlockadeCards", "MultiplyAmount", "TargetTerritoryID:integer"),
    "Bomb": Card("bomb", "BombCards", "", "TargetTerritoryID:integer"),
}
"""In the order of their ids, by the names in their classes."""
CARD_IDS: dict[str, int] = {card.kind: at for at, card in enumerate(CARDS.values(), start=1)}
CARD_TITLES: dict[str, str] = {card.kind: title for title, card in CARDS.items()}

TURN_PHASES = _numbered(
    """CardsWearOff Purchase Discards OrderPriorityCards SpyingCards ReinforcementCards Deploys
    BombCards EmergencyBlockadeCards Airlift Gift Attacks BlockadeCards DiplomacyCards SanctionCards
    ReceiveCards ReceiveGold""",
    first=PHASE_STEP,
    step=PHASE_STEP,
)
FIRST_PHASE = TURN_PHASES["Purchase"]
"""Our first phase. From here on, Warzone's phases and ours go in step."""

STRUCTURES = _numbered(
    """City ArmyCamp Mine Smelter Crafter Market ArmyCache MoneyCache ResourceCache MercenaryCamp
    Power Draft Arena Hospital DigSite Attack Mortar Recipe"""
)
PLAYER_STATES = _numbered(
    "Invited Playing Eliminated Won Declined RemovedByHost SurrenderAccepted Booted EndedByVote"
)
GAME_STATES = _numbered("WaitingForPlayers Playing Finished DistributingTerritories", first=2)
TERRITORY_FOG = _numbered("You Visible OwnerOnly Fogged")
ALIGNMENTS = _numbered("Left Center Right Top Bottom TopLeft TopRight BottomLeft BottomRight")

MOVE_MODES = {"attack_only": 1, "transfer_only": 2, "attack_or_transfer": 3}
GAME_FOG = _numbered("none light dense normal heavy complete")
MOVE_ORDERS = _numbered("cycle no_luck_cycle random")
ROUNDINGS = _numbered("straight weighted_random")
REINFORCEMENT_MODES = _numbered("fixed by_territories by_round", first=0)
"""These five are by our names. `ENUMS` has Warzone's for the same numbers."""

ENUMS: dict[str, dict[str, int]] = {
    "ModOrderControl": {member.name: member.value for member in Control},
    "PlayerID": {member.name: member.value for member in Nobody},
    "ResourceType": {"Gold": GOLD},
    "GamePlayerState": PLAYER_STATES,
    "GameState": GAME_STATES,
    "StructureType": STRUCTURES,
    "CardID": {
        "EmergencyBlockade" if title == "Abandon" else title: CARD_IDS[card.kind]
        for title, card in CARDS.items()
    },
    "TurnPhase": TURN_PHASES,
    "StandingFogLevel": TERRITORY_FOG,
    "AttackTransferEnum": _numbered("Attack Transfer AttackTransfer"),
    "GameFogLevel": _numbered("NoFog LightFog ModerateFog Foggy VeryFoggy ExtremeFog"),
    "MoveOrderEnum": _numbered("Cycle NoLuckCycle Random"),
    "RoundingModeEnum": _numbered("StraightRound WeightedRandom"),
    "ReinforcementCardMode": _numbered(
        "Fixed ProgressiveByNumberOfTerritories ProgressiveByTurnNumber", first=0
    ),
    "ActiveCardExpireBehaviorOptions": _numbered("EndOfTurn BeginningOfNextTurn"),
    "TerritoryConnectionWrap": _numbered("Normal WrapHorizontally WrapVertically", first=0),
    "TextAlignmentOptions": ALIGNMENTS,
}
ALIASES = {
    "CardID": {"Abandon": CARD_IDS["emergency_blockade"]},
    "PlayerID": {"Fogged": Nobody.Fog.value},
}
