"""The mod through which a replay is given what Warzone's own chance decided."""

from itertools import product

from warlog_engine import Mod, ModSettings, Seat
from warlog_games.conquest.arithmetic import half_up
from warlog_games.conquest.combat import KILL_SCALE, all_but_one, losses, scaled_kills
from warlog_games.conquest.modding import (
    CardChange,
    Force,
    OrderCall,
    Outcome,
    StartGameCall,
    TurnEndCall,
    TurnStartCall,
)
from warlog_games.conquest.orders import Move, OrderPriority
from warlog_games.conquest.settings import CardKind, Settings


class Draws(ModSettings):
    battles: dict[str, tuple[int, bool, int, bool]] = {}
    """By `battle_key`: the armies and the commander that each side lost, attackers first."""
    priorities: dict[int, list[tuple[Seat, int]]] = {}
    """By round: free Order Priority cards, which put the seats in the order that was drawn."""
    cards: dict[int, list[tuple[Seat, CardKind]]] = {}
    """By round: the cards that were made whole."""
    dealt_before_picks: bool = False
    """The first reinforcement cards were valued when nobody held a territory."""


def battle_key(round_: int, seat: Seat, move: Move) -> str:
    return f"{round_} {seat} {move.source} {move.target}"


class WarzoneDraws(Mod[Draws]):
    """Repeats the luck, the move orders and the cards that Warzone drew in an imported game."""

    name = "warzone-draws"
    game_type = "conquest"
    settings_model = Draws

    def on_start_game(self, call: StartGameCall) -> None:
        for seat in call.game.playing if self.settings.dealt_before_picks else ():
            for held in call.game.cards(seat):
                if held.card == "reinforcement":
                    call.edit(
                        CardChange(seat, held.card, add_cards=-held.count, armies=held.armies),
                        CardChange(seat, held.card, add_cards=held.count, armies=1),
                    )

    def on_turn_start(self, call: TurnStartCall) -> None:
        for seat, cards in self.settings.priorities.get(call.game.round, ()):
            for _ in range(cards):
                call.add_order(seat, OrderPriority(), free=True)

    def on_order(self, call: OrderCall) -> None:
        ours, move = call.result, call.order
        if ours is None or not ours.is_attack or not isinstance(move, Move):
            return
        recorded = self.settings.battles.get(battle_key(call.game.round, call.seat, move))
        if recorded is None:
            return
        attackers, defenders = Force(*recorded[:2]), Force(*recorded[2:])
        # Losses that no roll gives are left as our dice had them, and so show as a mismatch.
        if is_possible(ours, attackers, defenders, call.game.settings):
            call.change_result(
                attackers_killed=attackers.armies,
                defenders_killed=defenders.armies,
                attacking_commander_killed=attackers.commander,
                defending_commander_killed=defenders.commander,
            )

    def on_turn_end(self, call: TurnEndCall) -> None:
        for seat, kind in self.settings.cards.get(call.game.round, ()):
            if getattr(call.game.settings.cards, kind):
                call.add_event("", CardChange(seat, kind, add_cards=1))


def is_possible(battle: Outcome, attackers: Force, defenders: Force, settings: Settings) -> bool:
    """Whether some roll of the dice costs the two sides of the battle these losses."""
    dealt = _kill_range(battle.sent.strength, settings.offense_kill_percent, settings)
    taken = _kill_range(battle.defenders.strength, settings.defense_kill_percent, settings)
    for lost, killed in product(
        _nearest_losses(battle.sent, attackers, taken),
        _nearest_losses(battle.defenders, defenders, dealt),
    ):
        are_all_dead = lost == battle.sent and killed == battle.defenders
        if (lost, all_but_one(killed) if are_all_dead else killed) == (attackers, defenders):
            return True
    return False


def _kill_range(strength: int, kill_percent: int, settings: Settings) -> tuple[int, int]:
    """A hit adds at most one kill, so every number in between can be rolled too."""
    fewest_hits = strength if kill_percent == 100 else 0
    most_hits = strength if kill_percent else 0
    least, most = (
        scaled_kills(strength, hits, kill_percent, settings.luck_percent)
        for hits in (fewest_hits, most_hits)
    )
    if settings.rounding == "straight":
        return half_up(least, KILL_SCALE), half_up(most, KILL_SCALE)
    return least // KILL_SCALE, -(-most // KILL_SCALE)


def _nearest_losses(force: Force, recorded: Force, kills: tuple[int, int]) -> list[Force]:
    """The losses closest to the recorded ones, and to the loss of the whole force."""
    least, most = kills
    return [losses(force, min(max(aim, least), most)) for aim in (recorded.armies, force.strength)]
