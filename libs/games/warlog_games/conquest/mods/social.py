"""The built-in mods with messages, orders or data of their own."""

from warlog_games.conquest.mods.advanced_diplomacy.mod import AdvancedDiplomacy
from warlog_games.conquest.mods.buy_neutral import BuyNeutral
from warlog_games.conquest.mods.commerce_plus import CommercePlus
from warlog_games.conquest.mods.diplomacy import Diplomacy
from warlog_games.conquest.mods.gift_armies import GiftArmies
from warlog_games.conquest.mods.gift_gold import GiftGold
from warlog_games.conquest.mods.information_for_spectators import InformationForSpectators
from warlog_games.conquest.mods.nuke import Nuke
from warlog_games.conquest.mods.winning_conditions.mod import ExtendedWinningConditions

SOCIAL = (
    AdvancedDiplomacy,
    BuyNeutral,
    CommercePlus,
    Diplomacy,
    ExtendedWinningConditions,
    GiftArmies,
    GiftGold,
    InformationForSpectators,
    Nuke,
)
