"""A player that gives random legal orders, from its own view and options alone."""

from collections import Counter

from warlog_games.conquest import orders
from warlog_games.conquest.commerce import armies_for
from warlog_games.conquest.settings import CARD_KINDS


def random_orders(rules, view, options, rng):
    """`rules` is what `CONQUEST.rules` returns, and `rng` a `random.Random`."""
    if options.phase == "picks":
        wanted = rng.randint(0, min(len(options.pickable), 2 * options.starts))
        return [orders.Pick(territory) for territory in rng.sample(options.pickable, wanted)]
    if not options.sources:
        return []
    uses = _card_uses(view, options, rng)
    from_cards = sum(use.armies for use in uses if isinstance(use, orders.Reinforcement))
    cities, armies = _budget(rules, options, rng)
    placed = _placements(rules, options, armies + from_cards, rng)
    deploys = [orders.Deploy(territory, count) for territory, count in placed.items() if count]
    listed = [*uses, *cities, *deploys, *_moves(rules, options, placed, rng)]
    rng.shuffle(listed)
    return orders.in_phase_order(listed)


def _budget(rules, options, rng):
    if options.gold is None:
        return [], options.armies
    site = rng.choice(options.sources)
    if site.city_price is not None and site.city_price <= options.gold and rng.random() < 0.3:
        armies = armies_for(options.gold - site.city_price, rules.settings.commerce)
        return [orders.BuildCities(site.territory)], armies
    return [], rng.randint(options.armies // 2, options.armies)


def _placements(rules, options, armies, rng):
    placed = Counter()
    for pool in options.local_armies:
        placed[rng.choice(rules.atlas.bonuses[pool.bonus].territories)] += pool.armies
    left = armies - placed.total()
    while left:
        share = rng.randint(1, left)
        placed[rng.choice(options.sources).territory] += share
        left -= share
    return placed


def _moves(rules, options, placed, rng):
    moves = {}
    for source in options.sources:
        armies = source.movable + placed[source.territory]
        can_move = armies or source.units
        count = min(len(source.targets), rng.choice([0, 1, 1, 2]) if can_move else 0)
        for target in rng.sample(source.targets, count):
            route = source.territory, target
            moves[route] = _move(route, armies, source, options, rng)
            if options.multi_attack and (onward := rules.atlas.neighbours[target]):
                route = target, rng.choice(onward)
                moves[route] = _move(route, armies, source, options, rng)
    return moves.values()


def _move(route, armies, source, options, rng):
    by_percent = options.percentages and rng.random() < 0.3
    return orders.Move(
        *route,
        armies=0 if by_percent else rng.randint(1, armies + 1),
        percent=rng.randint(1, 100) if by_percent else None,
        commander=source.commander and rng.random() < 0.3,
        mode=rng.choice(options.move_modes) if rng.random() < 0.3 else "attack_or_transfer",
        attack_teammates=rng.random() < 0.1,
        units=tuple(unit.id for unit in source.units if rng.random() < 0.6),
    )


def _card_uses(view, options, rng):
    hand = [option for option in options.cards for _ in range(option.count)]
    uses = []
    for option in rng.sample(hand, rng.randint(options.cards_to_use, len(hand))):
        play = _play(option, view, rng) if rng.random() < 0.9 else None
        is_repeat = isinstance(play, orders.Blockade | orders.EmergencyBlockade) and play in uses
        uses.append(play if play and not is_repeat else orders.Discard(option.card, option.armies))
    return uses


def _play(option, view, rng):
    """None if the card has no legal target."""
    if option.card not in CARD_KINDS:
        phase, offset = rng.choice(orders.PHASES), rng.randint(-1, 1)
        return orders.CustomPlay(option.card, in_phase=phase, phase_offset=offset)
    territory = rng.choice(option.territories) if option.territories else None
    seat = rng.choice(option.seats) if option.seats else None
    bonus = rng.choice(option.bonuses) if option.bonuses else None
    elsewhere = [land for land in option.destinations if land != territory]
    target = rng.choice(elsewhere) if elsewhere else None
    kind, *arguments = {
        "reinforcement": (orders.Reinforcement, option.armies),
        "spy": (orders.Spy, seat),
        "emergency_blockade": (orders.EmergencyBlockade, territory),
        "order_priority": (orders.OrderPriority,),
        "order_delay": (orders.OrderDelay,),
        "airlift": (orders.Airlift, territory, target, rng.randint(1, 10)),
        "gift": (orders.Gift, territory, seat),
        "diplomacy": (orders.Diplomacy, _opponents(view, option.seats, rng)),
        "sanctions": (orders.Sanctions, seat),
        "reconnaissance": (orders.Reconnaissance, territory),
        "surveillance": (orders.Surveillance, bonus),
        "blockade": (orders.Blockade, territory),
        "bomb": (orders.Bomb, territory),
    }[option.card]
    return None if None in arguments else kind(*arguments)


def _opponents(view, seats, rng):
    side = {player.seat: player.team or -player.seat for player in view.players}
    pairs = [(a, b) for a in seats for b in seats if a and b and side[a] != side[b]]
    return rng.choice(pairs) if pairs else None
