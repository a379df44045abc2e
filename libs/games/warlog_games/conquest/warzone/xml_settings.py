"""The settings of an XML export, which are spelled unlike those of the JSON."""

from functools import partial
from typing import Any

from warlog_games.conquest.maps.formats.json_node import Node
from warlog_games.conquest.warzone.scalars import flag, scaled, signed, whole, word
from warlog_games.conquest.warzone.setting_fields import FIELDS, Field
from warlog_games.conquest.warzone.xml_tree import Element

_percent = partial(scaled, scale=100)

_SPELLED_ALIKE = (
    "InitialNonDistributionArmies",
    "InitialNeutralsInDistribution",
    "MinimumArmyBonus",
    "BonusArmyPer",
    "ArmyCap",
    "MultiAttack",
    "LuckModifier",
    "AllowTransferOnly",
    "AllowAttackOnly",
    "AllowPercentageAttacks",
    "LocalDeployments",
    "NoSplit",
    "OneArmyStandsGuard",
)
_FIELDS = {
    **{name: FIELDS[name] for name in _SPELLED_ALIKE},
    "InitialPlayerArmiesPerTerr": FIELDS["InitialPlayerArmiesPerTerritory"],
    "LimitDistributionTerritories": FIELDS["TerritoryLimit"],
    "DistributionID": FIELDS["DistributionMode"],
    "AutoTerrDist": Field("manual_picks", lambda node: not flag(node)),
    "NumberOfWastelands": Field("wastelands"),
    "WastelandSize": Field("wasteland_armies"),
    "OffenseKillRate": Field("offense_kill_percent", _percent),
    "DefenseKillRate": Field("defense_kill_percent", _percent),
    "RoundingMode": Field(
        "rounding", partial(word, meanings={"1": "straight", "0": "weighted_random"})
    ),
    # Only the cycle's number is known. Under any other, each turn's recorded order is used.
    "MoveOrder": Field("move_order", lambda node: "cycle" if whole(node) == 1 else "random"),
}


def read_xml_settings(settings: Element) -> dict[str, Any]:
    _refuse_unknown_spellings(settings)
    typed = {
        field.ours: settings.read(name, field.read)
        for name, field in _FIELDS.items()
        if isinstance(field, Field) and settings.has(name)
    }
    overridden = settings.find("OverriddenBonuses")
    typed["bonus_values"] = [
        {"bonus": each.read("__k", Node.identifier), "value": each.read("__v", signed)}
        for each in (overridden.children if overridden else ())
    ]
    return typed


def _refuse_unknown_spellings(settings: Element) -> None:
    used = [name for name in ("Cards", "Mods") if (part := settings.find(name)) and part.children]
    if settings.has("Commanders") and settings.read("Commanders", flag):
        used.append("Commanders")
    if used:
        message = f"the game has {used[0]}, and Warlog does not know how the XML records them"
        raise settings.error("unsupported", message)
