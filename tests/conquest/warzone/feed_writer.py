"""Plays a random game under our rules, and writes it down as Warzone's GameFeed would."""

import itertools
import random
from collections import defaultdict

from tests.conquest.random_games import random_map
from tests.conquest.tactics.matches import bot, random_player
from warlog_engine import REFEREE, Commitment, Dice, Table, Viewer
from warlog_games.conquest import events, orders
from warlog_games.conquest.actions import Surrender
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.hands import card_used_by
from warlog_games.conquest.settings import CARD_KINDS

_STATES = {"playing": "Playing", "eliminated": "Eliminated", "surrendered": "SurrenderAccepted"}
_MODES = {
    "attack_or_transfer": "AttackTransfer",
    "attack_only": "Attack",
    "transfer_only": "Transfer",
}
_SWITCHES = ("Commanders", "MultiAttack", "OneArmyStandsGuard", "LocalDeployments")


def card_name(kind):
    return "Abandon" if kind == "emergency_blockade" else kind.title().replace("_", "")


def random_feed(seed, **settings):
    """The export and its map."""
    rng = random.Random(seed)
    seats, game_map = rng.randint(2, 4), random_map(rng)
    teams = [[1, 3], [2, 4]] if seats == 4 and rng.random() < 0.6 else []
    writer = _Writer(game_map, _random_settings(rng) | settings, seats, teams)
    writer.play(seed, rng)
    return writer.feed, game_map


def _random_settings(rng):
    cards = {
        f"{card_name(kind)}Card": _random_card(rng) for kind in CARD_KINDS if rng.random() < 0.5
    }
    if "ReinforcementCard" in cards:
        cards["ReinforcementCard"] |= {"Mode": rng.randint(0, 2), "ProgressivePercentage": 0.5}
    return {
        **{switch: rng.random() < 0.4 for switch in _SWITCHES},
        **cards,
        "AllowPercentageAttacks": True,
        "AllowAttackOnly": True,
        "AllowTransferOnly": True,
        "AutomaticTerritoryDistribution": rng.choice(["Automatic", "Manual"]),
        "DistributionMode": rng.choice([0, -1, -2]),
        "TerritoryLimit": rng.choice([1, 2, 3]),
        "Wastelands": {"NumberOfWastelands": rng.choice([0, 2]), "WastelandSize": 6},
        "MoveOrder": rng.choice(["Cycle", "Random"]),
        "LuckModifier": rng.choice([0.0, 0.0, 0.16, 1.0]),
        "RoundingMode": rng.choice(["StraightRound", "StraightRound", "WeightedRandom"]),
        "NumberOfCardsToReceiveEachTurn": rng.randint(1, 4),
        "MaxCardsHold": rng.randint(1, 6),
    }


def _random_card(rng):
    return {
        "NumPieces": rng.randint(2, 4),
        "InitialPieces": rng.randint(0, 3),
        "Weight": rng.choice([0.0, 0.5, 1.0]),
    }


def _player(owner):
    return str(1000 + owner) if owner else "Neutral"


def _force(armies, commander=False):
    return f"{armies}|cmdr,0-0-0,1001," if commander else str(armies)


class _Writer:
    def __init__(self, game_map, settings, seats, teams):
        typed = CONQUEST.read_settings(settings | {"teams": teams}, game_map, seats)
        self._rules = CONQUEST.rules(game_map, typed)
        self._seats = range(1, seats + 1)
        self._team = {seat: number for number, team in enumerate(teams) for seat in team}
        self._held = defaultdict(list)
        self._ids = (f"card-{number}" for number in itertools.count())
        self.feed = {"settings": settings}

    def play(self, seed, rng):
        step = self._rules.start(self._seats, Table(Dice(f"{seed}".encode())))
        if step.state.round == 0:
            step = self._play_picks(step.state, seed)
        self._note_cards(step.state)
        self.feed["standing0"] = self._standing(step.state)
        turns = 0
        while step.prompt and turns < 25:
            told = []
            playing = [each.seat for each in step.state.players if each.status == "playing"]
            if len(playing) > 2 and rng.random() < 0.05:
                step = self._rules.act(
                    step.state, rng.choice(playing), Surrender(), Table(Dice(b""))
                )
                told += step.events
            step, lists = self._resolve(step.state, seed, rng.choice([bot, random_player]))
            reports = self._rules.report([*told, *step.events], REFEREE)
            listed = self._orders(reports, lists) + self._note_cards(step.state, reports)
            self.feed[f"turn{turns}"] = {"orders": listed}
            turns += 1
            self.feed[f"standing{turns}"] = self._standing(step.state)
        self._finish(step.state, turns)

    def _play_picks(self, state, seed):
        self.feed["distributionStanding"] = [
            {"terrID": land, "ownedBy": "AvailableForDistribution", "armies": "0"}
            for land in state.pickable
        ]
        step, lists = self._resolve(state, seed, random_player if seed % 2 else bot)
        self.feed["picks"] = {
            f"player_{_player(seat)}": [pick.territory for pick in picks]
            for seat, picks in lists.items()
        }
        return step

    def _resolve(self, state, seed, player):
        rules, given = self._rules, {}
        for seat in (each.seat for each in state.players if each.status == "playing"):
            view, options = rules.view(state, Viewer(seat)), rules.options(state, seat, given)
            given[seat] = Commitment(player(rules, view, options, f"{seed} {state.round} {seat}"))
        step = rules.resolve(state, given, Table(Dice(f"{seed} {state.round}".encode())))
        return step, {seat: commitment.orders for seat, commitment in given.items()}

    def _finish(self, state, turns):
        winners = state.ending.winners if state.ending else ()
        self.feed["state"] = "Finished" if state.ending else "Playing"
        self.feed["numberOfTurns"] = str(turns)
        self.feed["players"] = [
            {
                "id": f"55{_player(each.seat)}77",
                "state": "Won" if each.seat in winners else _STATES[each.status],
                "team": str(self._team.get(each.seat, -1)),
            }
            for each in state.players
        ]

    def _standing(self, state):
        return [
            {
                "terrID": str(land.id),
                "ownedBy": _player(land.owner),
                "armies": _force(land.armies, land.commander),
            }
            for land in self._rules.view(state, REFEREE).territories
        ]

    def _side(self, seat):
        return min(
            (mate for mate in self._team if self._team[mate] == self._team.get(seat)), default=seat
        )

    def _note_cards(self, state, reports=()):
        """Give each new card an id."""
        made = defaultdict(list)
        for hand in state.hands:
            for held in hand.cards:
                ids = self._held[hand.side, held.card, held.armies]
                new = list(itertools.islice(self._ids, held.count - len(ids)))
                ids += new
                made[hand.side] += [
                    {"cardID": CARD_KINDS.index(held.card) + 1, "cardInstanceID": each}
                    for each in new
                ]
        receivers = {
            self._side(each.seat): each.seat
            for each in reports
            if isinstance(each, events.HandChanged)
        }
        return [
            {
                "type": "GameOrderReceiveCard",
                "playerID": _player(seat),
                "cardsMadeWhole": made[side],
            }
            for side, seat in receivers.items()
        ]

    def _orders(self, reports, lists):
        moves = {
            (seat, order.source, order.target): order
            for seat in lists
            for order in lists[seat]
            if isinstance(order, orders.Move)
        }
        discards = {
            seat: iter([each for each in lists[seat] if isinstance(each, orders.Discard)])
            for seat in lists
        }
        listed = []
        for report in reports:
            if isinstance(report, events.CommanderKilled):
                is_attacker = listed[-1]["playerID"] == _player(report.seat)
                key = "attackingArmiesKilled" if is_attacker else "defendingArmiesKilled"
                listed[-1]["result"][key] = _force(listed[-1]["result"][key], commander=True)
            elif fields := self._order(report, moves, discards):
                listed.append({"playerID": _player(report.seat), **fields})
        return listed

    def _order(self, report, moves, discards):
        match report:
            case events.Deployed(_, territory, armies):
                return {"type": "GameOrderDeploy", "deployOn": territory, "armies": str(armies)}
            case events.Attacked(seat, source, target, armies, commander, lost, killed, captured):
                return _move(
                    moves[seat, source, target],
                    _force(armies, commander),
                    True,
                    captured,
                    lost,
                    killed,
                )
            case events.Transferred(seat, source, target, armies, commander):
                return _move(moves[seat, source, target], _force(armies, commander), False, True)
            case events.OrderFailed(_, orders.Move() as move):
                return _move(move, "0", False, False)
            case events.CardPlayed(seat, play):
                kind = f"GameOrderPlayCard{card_name(play.card)}"
                return {"type": kind, "cardInstanceID": self._spend(seat, play), **_targets(play)}
            case events.CardDiscarded(seat):
                card = self._spend(seat, next(discards[seat]))
                return {"type": "GameOrderDiscard", "cardInstanceID": card}
            case events.SeatLeft(_, status):
                return {"type": "GameOrderStateTransition", "newState": _STATES[status]}
        return None

    def _spend(self, seat, order):
        return self._held[self._side(seat), *card_used_by(order)].pop(0)


def _move(move, sent, is_attack, succeeded, lost=0, killed=0):
    return {
        "type": "GameOrderAttackTransfer",
        "from": move.source,
        "to": move.target,
        "numArmies": _force(move.percent or move.armies, move.commander),
        "byPercent": move.percent is not None,
        "attackTeammates": str(move.attack_teammates),
        "attackTransfer": _MODES[move.mode],
        "result": {
            "isAttack": str(is_attack),
            "isSuccessful": succeeded,
            "armies": sent,
            "attackingArmiesKilled": str(lost),
            "defendingArmiesKilled": str(killed),
        },
    }


def _targets(play):
    match play:
        case orders.Blockade(land) | orders.EmergencyBlockade(land) | orders.Bomb(land):
            return {"targetTerritoryID": land}
        case orders.Airlift(source, target, armies, commander):
            return {"from": source, "to": target, "armiesToAirlift": _force(armies, commander)}
        case orders.Gift(land, seat):
            return {"territoryID": land, "giftTo": _player(seat)}
        case orders.Diplomacy((one, other)):
            return {"playerOne": _player(one), "playerTwo": _player(other)}
        case orders.Sanctions(seat):
            return {"sanctionedPlayerID": _player(seat)}
        case orders.Spy(seat):
            return {"targetPlayerID": _player(seat)}
        case orders.Reconnaissance(land):
            return {"targetTerritory": land}
        case orders.Surveillance(bonus):
            return {"targetBonus": bonus}
    return {}
