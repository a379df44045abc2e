"""One small game of our own making, written out in both of Warzone's formats.

Four territories lie in a row, and 1 and 2 are a bonus of 2. Ann starts on 1 and Bob on 4.
"""

import json

from warlog_games.conquest.game_type import CONQUEST

MAP_JSON = {
    "id": "7",
    "name": "Row",
    "territories": [
        {"id": "1", "name": "A", "connectedTo": [2]},
        {"id": "2", "name": "B", "connectedTo": [1, 3]},
        {"id": "3", "name": "C", "connectedTo": [2, 4]},
        {"id": "4", "name": "D", "connectedTo": [3]},
    ],
    "bonuses": [{"id": "1", "name": "West", "value": "2", "territoryIDs": [1, 2]}],
}
ROW = CONQUEST.read_map(json.dumps({"map": MAP_JSON}).encode()).map

XML = """<?xml version="1.0" encoding="UTF-8"?>
<h State="4" NumTurns="4"><Players><r ID="10" State="2" /><r ID="11" State="3" /></Players></h>
--|-|--<?xml version="1.0" encoding="UTF-8"?>
<h CyclicMoveOrder="10;11" State="4" NumberOfTurns="4">
<ClientPlayers><di __k="10" State="2" Team="-1" /><di __k="11" State="3" Team="-1" />
</ClientPlayers>
<Settings AutoTerrDist="1" InitialPlayerArmiesPerTerr="5" InitialNeutralsInDistribution="2"
 MinimumArmyBonus="5" LimitDistributionTerritories="1" MoveOrder="1" DistributionID="0"
 LuckModifier="0.0" OffenseKillRate="0.6" DefenseKillRate="0.7" RoundingMode="1">
<Cards /></Settings>
<AllTurns>
<r TurnNumber="0" MoveOrder="10,11"><Orders>
<r __tk="2" pid="10" do="1" a="5" />
<r __tk="2" pid="11" do="4" a="5" />
<r __tk="1" pid="10" f="1" t="2" m="3" z="0" p="0" a="9">
 <rslt ia="1" aak="1" dak="2" aa="9" is="1" ol="0.0" dl="0.0" /></r>
<r __tk="1" pid="11" f="4" t="3" m="3" z="0" p="0" a="2">
 <rslt ia="1" aak="1" dak="1" aa="2" is="0" ol="0.0" dl="0.0" /></r>
</Orders></r>
<r TurnNumber="1" MoveOrder="11,10"><Orders>
<r __tk="2" pid="11" do="4" a="5" />
<r __tk="2" pid="10" do="2" a="7" />
<r __tk="1" pid="11" f="4" t="3" m="3" z="0" p="0" a="13">
 <rslt ia="1" aak="1" dak="1" aa="13" is="1" ol="0.0" dl="0.0" /></r>
<r __tk="1" pid="10" f="1" t="2" m="3" z="0" p="0" a="1">
 <rslt ia="0" aak="0" dak="0" aa="0" is="0" ol="" dl="" /></r>
</Orders></r>
<r TurnNumber="2" MoveOrder="10,11"><Orders>
<r __tk="2" pid="10" do="2" a="7" />
<r __tk="2" pid="11" do="4" a="5" />
<r __tk="1" pid="10" f="2" t="3" m="3" z="0" p="0" a="21">
 <rslt ia="1" aak="8" dak="12" aa="21" is="1" ol="0.0" dl="0.0" /></r>
<r __tk="1" pid="11" f="4" t="3" m="3" z="0" p="0" a="5">
 <rslt ia="1" aak="5" dak="3" aa="5" is="0" ol="0.0" dl="0.0" /></r>
</Orders></r>
<r TurnNumber="3" MoveOrder="11,10"><Orders>
<r __tk="2" pid="11" do="4" a="5" />
<r __tk="2" pid="10" do="3" a="7" />
<r __tk="1" pid="10" f="3" t="4" m="3" z="0" p="0" a="16">
 <rslt ia="1" aak="4" dak="6" aa="16" is="1" ol="0.0" dl="0.0" /></r>
<r __tk="3" pid="11" NewState="3" />
</Orders></r>
</AllTurns>
<TurnZeroStanding><PlayerState><di __k="10" __v="2" /><di __k="11" __v="2" /></PlayerState><terrs>
<di __k="1" o="10" a="5" /><di __k="2" o="0" a="2" /><di __k="3" o="0" a="2" />
<di __k="4" o="11" a="5" /></terrs></TurnZeroStanding>
<LatestTurnStanding><PlayerState><di __k="10" __v="2" /><di __k="11" __v="3" /></PlayerState><terrs>
<di __k="1" o="10" a="1" /><di __k="2" o="10" a="1" /><di __k="3" o="10" a="1" />
<di __k="4" o="10" a="12" /></terrs></LatestTurnStanding>
<PreviousTurnStanding><PlayerState><di __k="10" __v="2" /><di __k="11" __v="2" /></PlayerState>
<terrs><di __k="1" o="10" a="1" /><di __k="2" o="10" a="1" /><di __k="3" o="10" a="10" />
<di __k="4" o="11" a="1" /></terrs></PreviousTurnStanding>
</h>
"""

ANN, BOB = "1001", "1002"


def deploy(player, territory, armies):
    return {"type": "GameOrderDeploy", "playerID": player, "deployOn": territory, "armies": armies}


def attack(player, source, target, armies, lost, killed, captured):
    return {
        "type": "GameOrderAttackTransfer",
        "playerID": player,
        "from": source,
        "to": target,
        "numArmies": armies,
        "byPercent": "False",
        "attackTeammates": "False",
        "attackTransfer": "AttackTransfer",
        "result": {
            "isAttack": "True",
            "isSuccessful": captured,
            "armies": armies,
            "attackingArmiesKilled": lost,
            "defendingArmiesKilled": killed,
            "offenseLuck": "",
            "defenseLuck": "",
        },
    }


def standing(*holdings):
    return [
        {"terrID": str(territory), "ownedBy": owner, "armies": armies, "fogLevel": "Visible"}
        for territory, (owner, armies) in enumerate(holdings, start=1)
    ]


def feed(**settings):
    """The first turn of the game, after which Bob surrenders."""
    return {
        "state": "Finished",
        "numberOfTurns": "1",
        "players": [
            {"id": "55100177", "name": "Zoë", "state": "Won", "isAI": "False"},
            {"id": "55100288", "name": "Bob", "state": "SurrenderAccepted", "isAI": "False"},
            {"id": "55100399", "name": "Cy", "state": "Declined", "isAI": "False"},
        ],
        "settings": {"MoveOrder": "Cycle", "TerritoryLimit": 1, "LuckModifier": 0.0, **settings},
        "map": MAP_JSON,
        "standing0": standing((ANN, "5"), ("Neutral", "2"), ("Neutral", "2"), (BOB, "5")),
        "turn0": {
            "orders": [
                deploy(ANN, "1", "5"),
                deploy(BOB, "4", "5"),
                attack(ANN, "1", "2", "9", lost="1", killed="2", captured="True"),
                attack(BOB, "4", "3", "2", lost="1", killed="1", captured="False"),
            ]
        },
        "standing1": standing((ANN, "1"), (ANN, "8"), ("Neutral", "1"), (BOB, "9")),
    }


def saved(document):
    return json.dumps(document, indent=1).encode()


def lucky_capture(**settings):
    """Bob's two armies kill both neutrals, and lose nobody."""
    game = feed(**settings)
    game["turn0"]["orders"][3] = attack(BOB, "4", "3", "2", lost="0", killed="2", captured="True")
    game["standing1"] = standing((ANN, "1"), (ANN, "8"), (BOB, "2"), (BOB, "8"))
    return game
