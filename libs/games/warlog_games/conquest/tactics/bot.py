"""One turn of the bot, from its view to its list of orders."""

from warlog_engine import Dice
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.orders import Order, OrderDelay, in_phase_order
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.tactics import board_cards, marches, statecraft
from warlog_games.conquest.tactics.campaign import Campaign
from warlog_games.conquest.tactics.cities import spend_gold
from warlog_games.conquest.tactics.commander import lead_commander
from warlog_games.conquest.tactics.hand import Hand
from warlog_games.conquest.tactics.picks import rank_starts
from warlog_games.conquest.tactics.plan import Plan
from warlog_games.conquest.tactics.position import Position
from warlog_games.conquest.tactics.routes import Routes
from warlog_games.conquest.tactics.special_units import lead_units
from warlog_games.conquest.tactics.worth import Worth
from warlog_games.conquest.views import Options, View


def choose_orders(
    atlas: Atlas, settings: Settings, view: View, options: Options, dice: Dice
) -> list[Order]:
    if options.phase != "picks" and not options.sources:
        return []
    position = Position(atlas, settings, view, options, dice)
    return [*rank_starts(position)] if options.phase == "picks" else _play_turn(position)


def _play_turn(position: Position) -> list[Order]:
    routes, hand = Routes(position), Hand(position.options)
    worth = Worth(position, routes)
    cities, armies = spend_gold(position, routes)
    plan = Plan(position, armies + hand.reinforcements)

    board_cards.drop_bombs(position, hand)
    board_cards.give_gifts(position, plan, hand)
    lead_commander(position, routes, worth, plan)
    Campaign(position, routes, worth, plan).wage()
    board_cards.build_walls(position, worth, plan, hand)
    board_cards.fly_in_reserves(position, routes, plan, hand)
    marches.bring_up_reserves(position, routes, plan)
    lead_units(position, routes, worth, plan)
    if position.options.multi_attack:
        marches.follow_up(position, worth, plan)
    statecraft.play_on_rivals(position, hand)
    statecraft.scout(position, hand)

    moves = statecraft.timed_moves(plan, hand)
    plays = [play for play in hand.plays if not isinstance(play, OrderDelay)]
    return in_phase_order([*cities, *hand.discards(), *plays, *plan.as_deploys(), *moves])
