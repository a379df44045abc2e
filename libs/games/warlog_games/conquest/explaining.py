"""Why an order had its result, in words and sums."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from warlog_engine import Minute, Working
from warlog_games.conquest import events
from warlog_games.conquest.combat import KILL_SCALE, Force, Outcome, losses
from warlog_games.conquest.maps.model import Map, TerritoryId
from warlog_games.conquest.minutes import Dealt, Fought, Mustered
from warlog_games.conquest.orders import Deploy, Move, Pick
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.state import NEUTRAL, Owner
from warlog_games.conquest.strikes import Strike, battles_in

_FAILURES: Mapping[events.Failure, str] = {
    "territory_lost": "The seat no longer held the territory when the order ran.",
    "no_armies": "Nothing there could move when the order ran.",
    "not_an_attack": "It was only to attack, and the target was friendly by then.",
    "not_a_transfer": "It was only to transfer, and the target was not friendly by then.",
    "diplomacy": "A diplomacy card kept the peace between the two seats.",
    "invalid_target": "The target was no longer one that the order may have.",
    "commander_present": "A territory cannot be given up while a commander stands on it.",
    "unit_present": "A unit that cannot be given away stood on the territory.",
    "card_missing": "The card was no longer in the hand.",
    "too_many_active_cards": "The seat had as many cards in effect as it may.",
    "not_enough_gold": "The seat could no longer pay for it.",
}
_NOT_REACHED = "It never ran: the seat was out, or the game decided, before its place came."


class Explainer:
    def __init__(self, game_map: Map, settings: Settings) -> None:
        self._settings = settings
        self._names = {each.id: f"{each.name} ({each.id})" for each in game_map.territories}

    def explain(self, minute: Minute) -> Iterator[Working]:
        if not minute.was_reached:
            yield Working("not_reached", _NOT_REACHED)
        for note in minute.notes:
            if isinstance(note, Mustered) and isinstance(minute.order, Move):
                yield self._muster(minute.order, note)
            if isinstance(note, Dealt) and isinstance(minute.order, Pick):
                yield self._pick(minute.order.territory, minute.seat, note.owner)
        for number, battle in enumerate(battles_in(minute, self._settings)):
            if number:
                yield Working(
                    "fought_anew", "A mod changed the force, so the battle is fought anew."
                )
            yield from self._battle(minute.order.target, *battle)
        for event in minute.events:
            if working := self._event(minute, event):
                yield working

    def _muster(self, move: Move, note: Mustered) -> Working:
        guard = " and 1 stands guard" if self._settings.one_army_stands_guard else ""
        asked = f"{move.percent}%" if move.percent else move.armies
        wish = (
            "All go, as armies cannot split" if self._settings.no_split else f"It asks for {asked}"
        )
        return Working(
            "force_sent",
            f"{self._names[move.source]} has {_armies(note.present)}; {note.spent} have moved"
            f" already{guard}, so {note.movable} can move. {wish}: {_force(note.sent)} sent.",
        )

    def _pick(self, territory: TerritoryId, seat: Owner | None, owner: Owner) -> Working:
        fate = "went to the seat" if owner == seat else f"went to seat {owner} first"
        if owner == NEUTRAL:
            fate = "was not dealt, as the seat had all of its starts"
        return Working("picks", f"Picks are dealt in snake order. {self._names[territory]} {fate}.")

    def _battle(
        self, target: TerritoryId, fought: Fought, dealt: Strike, taken: Strike
    ) -> Iterator[Working]:
        outcome = fought.outcome
        holder = "neutral" if fought.defender == NEUTRAL else f"seat {fought.defender}'s"
        defended = f"{self._names[target]} is {holder}, with {_force(outcome.defenders)}."
        yield Working("defenders", defended)
        yield Working("offense_kills", self._strike(dealt))
        yield Working("defense_kills", self._strike(taken))
        if losses(outcome.defenders, dealt.damage) != outcome.defenders_killed:
            yield Working("last_defender", "Both sides would fall, so the last defender survives.")
        yield Working("capture", _result(outcome))

    def _strike(self, strike: Strike) -> str:
        luck, kills = self._settings.luck_percent, _decimal(Fraction(strike.scaled, KILL_SCALE))
        expected = _decimal(Fraction(strike.strength * strike.percent, 100))
        text = f"Strength {_decimal(strike.strength)} x {strike.percent}% = {expected}"
        if luck:
            text += f"; the dice hit {strike.hits}, and {luck}% of the difference counts: {kills}"
        if strike.rounding_roll is None:
            return f"{text}, which makes {strike.damage} damage."
        part = strike.scaled % KILL_SCALE
        verdict = (
            "is below {}, so up" if strike.rounding_roll < part else "is not below {}, so down"
        )
        return f"{text}; the roll {strike.rounding_roll} {verdict.format(part)} to {strike.damage}."

    def _event(self, minute: Minute, event: events.Report) -> Working | None:
        match event, minute.order:
            case events.OrderFailed(), _:
                return Working(event.reason, _FAILURES[event.reason])
            case events.Transferred(), _:
                return Working("transfer", f"{self._names[event.target]} is friendly by now.")
            case events.Deployed(), Deploy(armies=asked):
                short = f" The gold did not reach for {asked}." if event.armies < asked else ""
                placed = f"{self._names[event.territory]} gains {_armies(event.armies)}."
                return Working("deploy", placed + short)
            case events.Bombed(), _:
                return Working("bomb", f"A bomb kills half, rounded up: {event.armies_killed}.")
            case events.Airlifted(), _:
                flown = _armies(event.armies)
                return Working("airlift", f"As many as were asked for and could move fly: {flown}.")
            case events.Blockaded(), play:
                percent = getattr(self._settings.cards, play.card).multiply_percent
                left = f"{percent}% of its armies: {event.armies}"
                return Working("blockade", f"The territory turns neutral, with {left}.")
            case events.MoveOrderSet(), _:
                return Working("move_order", _move_order(event, minute))
            case events.HandChanged(), None if event is minute.events[0] and minute.rolls:
                return Working(
                    "card_pieces", "A capture earns pieces, drawn by the cards' weights."
                )
        return None


def _move_order(event: events.MoveOrderSet, minute: Minute) -> str:
    how = "It is fixed by the settings, or the reverse of the last round's"
    if event.times_ms:
        how = "The fastest to commit goes first"
    elif any(roll.purpose == "move order" for roll in minute.rolls):
        how = "The dice shuffle the sides, and then each side's seats"
    return f"{how}: {', '.join(map(str, event.seats))}. Orders then run as a snake."


def _result(outcome: Outcome) -> str:
    fallen = (
        f"The attackers lose {_force(outcome.attackers_killed)}, "
        f"and the defenders {_force(outcome.defenders_killed)}."
    )
    if outcome.captured:
        return f"{fallen} No defender is left, so the attack succeeds."
    return f"{fallen} A defender is left, or no attacker is, so the attack fails."


def _force(force: Force) -> str:
    others = ["the commander"] * force.commander + [f"the unit {unit.id}" for unit in force.units]
    return " and ".join([_armies(force.armies), *others])


def _armies(count: int) -> str:
    return "1 army" if count == 1 else f"{count} armies"


def _decimal(number: int | Fraction) -> str:
    whole, part = divmod(int(number * KILL_SCALE), KILL_SCALE)
    return f"{whole}.{part:04}".rstrip("0").removesuffix(".")
