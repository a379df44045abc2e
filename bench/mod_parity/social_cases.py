"""The cases of the mods with messages, orders or data of their own."""

from dataclasses import replace
from functools import partial

from msgspec import structs

from bench.mod_parity import social_scripts as scripts
from bench.mod_parity import statecraft
from bench.mod_parity.case import COMMERCE, LUCK, PENTAGRAM, TEAMS, WORLD, Case, cards
from bench.mod_parity.order_scripts import rashly, sparing
from bench.mod_parity.statecraft import negotiate, trade, without_cards_on
from bench.mod_parity.table import Json

NO_FOG: Json = {"fog": "none"}
NO_NEUTRALS: Json = {"starts_per_seat": None}
HOSTILE_CARDS = cards("bomb", "spy", "sanctions", "gift")

_DIPLOMACY_1: Json = {
    "allies_see": "territories",
    "cards_declare_between_ais": False,
    "per_army_killed": 0,
}
_NO_SPOILS = _DIPLOMACY_1 | {"per_territory_captured": 0, "per_bonus_completed": 0}
_THEIR_NO_SPOILS = dict.fromkeys(
    ("MoneyPerKilledArmy", "MoneyPerCapturedTerritory", "MoneyPerCapturedBonus"), 0
)
_DIPLOMACY_4: Json = {
    "allies_see": "territories",
    "allies_join_wars": False,
    "cards_declare_war": False,
    "shop": False,
    "gift_card": ["peace", "alliance"],
    "ais_declare_on_humans": False,
    "ais_declare_on_ais": False,
}
_NUKE: Json = {"at_least_one": False, "reissue_first_action": True}
_OWN_NUKE = _NUKE | {"card": "own", "pieces": 3, "initial_pieces": 7}
_LATE: Json = {"AfterDeployment": True}
"""Both forms lose this default when they are opened with other settings."""
_THEIR_OWN_NUKE = _LATE | {"NukeCardIn": True, "NukeCardPiecesNeeded": 3, "NukeCardStartPieces": 7}
_THEIR_GOALS = {
    "required": "Conditionsrequiredforwin",
    "territories_captured": "Capturedterritories",
    "territories_lost": "Lostterritories",
    "territories_owned": "Ownedterritories",
    "bonuses_captured": "Capturedbonuses",
    "bonuses_lost": "Lostbonuses",
    "bonuses_owned": "Ownedbonuses",
    "armies_killed": "Killedarmies",
    "armies_lost": "Lostarmies",
    "armies_owned": "Ownedarmies",
    "humans_eliminated": "Eleminateplayers",
    "players_eliminated": "Eleminateaisandplayers",
}


def winning(game: Json | None = None, **goals: int) -> Case:
    theirs = {_THEIR_GOALS[name]: goal for name, goal in goals.items()}
    return Case("extended-winning-conditions", "WiningConditions", goals, theirs, game or {})


def holding(turns: int, required: int, game: Json) -> Case:
    lands = WORLD.territories[:3]
    ours = {"hold": [{"territory": land.name, "turns": turns} for land in lands]}
    theirs = {"terrcondition": [{"Terrname": land.name, "Turnnum": turns} for land in lands]}
    # The original's form forgets the territories, and then wants some other condition.
    case = winning(game, required=required, armies_owned=100_000, armies_lost=100_000)
    spare = sparing(*(land.id for land in lands))
    return replace(case, ours=case.ours | ours, theirs=case.theirs | theirs, scripts=(spare,))


advanced = partial(Case, "advanced-diplomacy", "AdvancedDiploMod", figures=statecraft.affairs)
advanced_4 = partial(Case, "advanced-diplomacy", "AdvancedDiploModV4", figures=statecraft.affairs)
buy_neutral = partial(Case, "buy-neutral", "BuyNeutralMod")
commerce_plus = partial(Case, "commerce-plus", "CommercePlus")
diplomacy = partial(Case, "diplomacy", "DiplomacyMod")
gift_gold = partial(Case, "gift-gold", "GiftGoldMod")
information = partial(
    Case,
    "information-for-spectators",
    "InformationsForSpectators",
    figures=scripts.spectators_figures,
    changes_board=False,
)
nuke = partial(Case, "nuke", "NukeCard", scripts=(rashly,))
own_nuke = partial(Case, "nuke", "Custom_Card_Package", scripts=(scripts.launch_own_nukes,))

CASES = (
    advanced(
        _DIPLOMACY_1,
        {"MoneyPerKilledArmy": 0},
        scripts=(negotiate, trade, statecraft.attack_only_enemies),
    ),
    advanced(
        _NO_SPOILS | {"start_money": 20, "army_price": 3},
        _THEIR_NO_SPOILS | {"StartMoney": 20, "MoneyPerBoughtArmy": 3},
        HOSTILE_CARDS,
        # The original calls the victim's allies to arms even if the war cannot be declared.
        (negotiate, rashly, trade, without_cards_on("alliance", "truce")),
    ),
    advanced(_NO_SPOILS, _THEIR_NO_SPOILS, NO_FOG | LUCK, (negotiate,), seats=5, ais=(4, 5)),
    advanced_4(_DIPLOMACY_4, scripts=(negotiate,)),
    advanced_4(_DIPLOMACY_4, {}, HOSTILE_CARDS | LUCK, (negotiate, rashly, without_cards_on())),
    advanced_4(_DIPLOMACY_4, {}, NO_FOG, (negotiate,), seats=5, ais=(4, 5)),
    buy_neutral({}, {}, COMMERCE | NO_FOG | {"base_income": 8}, (scripts.buying_neutrals(3),)),
    buy_neutral(
        {"price_per_army": 1},
        {"CostPerNeutralArmy": 1},
        COMMERCE | NO_FOG | {"wastelands": 9},
        (scripts.buying_neutrals(1), rashly),
    ),
    commerce_plus(game=COMMERCE),
    commerce_plus(
        {"per_army_killed": 2, "per_territory_captured": 0, "per_bonus_completed": 7},
        {"MoneyPerKilledArmy": 2, "MoneyPerCapturedTerritory": 0, "MoneyPerCapturedBonus": 7},
        COMMERCE | LUCK | TEAMS | {"commanders": True},
        (rashly,),
    ),
    diplomacy(scripts=(scripts.propose_alliances,)),
    diplomacy(game=cards("bomb") | LUCK, scripts=(scripts.propose_alliances, rashly), seats=6),
    winning(territories_captured=12),
    winning(territories_lost=4),
    winning(territories_owned=16),
    winning(bonuses_captured=2),
    winning(bonuses_lost=1),
    winning(bonuses_owned=2),
    winning(armies_killed=60),
    winning(armies_lost=50),
    winning(armies_owned=40),
    replace(winning({"starts_per_seat": 1}, humans_eliminated=1), game_map=PENTAGRAM, seats=10),
    replace(winning({"starts_per_seat": 3}, players_eliminated=2), game_map=PENTAGRAM, seats=10),
    replace(
        winning(
            cards("emergency_blockade") | NO_NEUTRALS,
            required=2,
            armies_lost=30,
            territories_lost=3,
        ),
        scripts=(rashly,),
    ),
    winning(LUCK, required=2, territories_owned=15, armies_killed=70, bonuses_owned=3),
    holding(turns=0, required=2, game={}),
    holding(turns=3, required=1, game={"manual_picks": True}),
    gift_gold(game=COMMERCE, scripts=(scripts.give_gold,)),
    gift_gold(game=COMMERCE | TEAMS | LUCK, scripts=(scripts.give_gold, rashly)),
    # The original miscounts a bonus with neutrals in it, so a game has one or the other.
    information(game=NO_NEUTRALS | cards("sanctions")),
    information(game=LUCK, game_map=structs.replace(WORLD, bonuses=())),
    nuke(_NUKE, {}, cards("reconnaissance", "gift", "blockade", "emergency_blockade")),
    nuke(
        _NUKE | {"target_percent": 100, "neighbour_percent": 0, "friendly_fire": False},
        _LATE | {"MainTerritoryDamage": 100, "ConnectedTerritoryDamage": 0, "Friendlyfire": False},
        cards("reconnaissance") | TEAMS | LUCK,
    ),
    nuke(_NUKE | {"after_deployment": False}, {"AfterDeployment": False}, cards("reconnaissance")),
    own_nuke(_OWN_NUKE, _THEIR_OWN_NUKE),
    own_nuke(
        _OWN_NUKE
        | {"after_deployment": False, "reissue_first_action": False, "friendly_fire": False},
        _THEIR_OWN_NUKE | {"AfterDeployment": False, "Friendlyfire": False},
        LUCK,
    ),
)
