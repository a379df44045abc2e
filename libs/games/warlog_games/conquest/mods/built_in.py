"""The mods that the `warlog.mods` entry point offers."""

from warlog_games.conquest.mods.better_not_fail_an_attack import BetterNotFailAnAttack
from warlog_games.conquest.mods.bonus_value_quick_overrider import BonusValueQuickOverrider
from warlog_games.conquest.mods.deployment_limit import DeploymentLimit
from warlog_games.conquest.mods.dont_lose_a_territory import DontLoseATerritory
from warlog_games.conquest.mods.late_airlifts import LateAirlifts
from warlog_games.conquest.mods.limited_multiattacks import LimitedMultiattacks
from warlog_games.conquest.mods.lotto import Lotto
from warlog_games.conquest.mods.neutral_moves import NeutralMoves
from warlog_games.conquest.mods.one_way_connections import OneWayConnections
from warlog_games.conquest.mods.pentagram import Pentagram
from warlog_games.conquest.mods.pestilence import Pestilence
from warlog_games.conquest.mods.picks_swap import PicksSwap
from warlog_games.conquest.mods.randomized_bonuses import RandomizedBonuses
from warlog_games.conquest.mods.randomized_wastelands import RandomizedWastelands
from warlog_games.conquest.mods.runtime_wastelands import RuntimeWastelands
from warlog_games.conquest.mods.safe_start import SafeStart
from warlog_games.conquest.mods.smart_ones import SmartOnes
from warlog_games.conquest.mods.social import SOCIAL
from warlog_games.conquest.mods.spawnbarriers import Spawnbarriers
from warlog_games.conquest.mods.special_units_are_medics import SpecialUnitsAreMedics
from warlog_games.conquest.mods.stack_limit import StackLimit

MODS = (
    BetterNotFailAnAttack,
    BonusValueQuickOverrider,
    DeploymentLimit,
    DontLoseATerritory,
    LateAirlifts,
    LimitedMultiattacks,
    Lotto,
    NeutralMoves,
    OneWayConnections,
    Pentagram,
    Pestilence,
    PicksSwap,
    RandomizedBonuses,
    RandomizedWastelands,
    RuntimeWastelands,
    SafeStart,
    SmartOnes,
    Spawnbarriers,
    SpecialUnitsAreMedics,
    StackLimit,
    *SOCIAL,
)
