"""What a seat earns in a turn, from the board as the turn opens."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from warlog_engine import Seat
from warlog_games.conquest.arithmetic import percent_of
from warlog_games.conquest.game import Game
from warlog_games.conquest.limits import LARGEST_COUNT
from warlog_games.conquest.maps.model import Bonus, BonusId
from warlog_games.conquest.orders import Sanctions
from warlog_games.conquest.views import LocalArmies

_MOST_UNDER_SANCTIONS = 10_000
_Pools = dict[BonusId | None, int]
"""Armies by the bonus in which they must be deployed."""
_FREE = None


class Income(NamedTuple):
    total: int
    local: tuple[LocalArmies, ...] = ()


def income(game: Game, seat: Seat) -> Income:
    places = {place for place, owner in enumerate(game.state.owners) if owner == seat}
    bonuses, changes = bonuses_within(game, places), game.players[seat].income_changes
    if not game.settings.local_deployments:
        in_all = sum(change.add for change in changes) if changes else 0
        *_, total = _running_totals(game, seat, places, bonuses, in_all)
        return Income(total)

    added: Counter[BonusId | None] = Counter()
    for change in changes:
        added[change.bonus] += change.add
    if added:
        bonuses = [replace(each, value=each.value + added.pop(each.id, 0)) for each in bonuses]
    pools: _Pools = {_FREE: 0} | {bonus.id: bonus.value for bonus in bonuses if bonus.value > 0}
    for total, _ in groupby(_running_totals(game, seat, places, bonuses, added.total())):
        pools = _resized(pools, total)
    local = tuple(LocalArmies(bonus, left) for bonus, left in pools.items() if bonus is not None)
    return Income(sum(pools.values()), local)


def bonuses_within(game: Game, places: set[int]) -> list[Bonus]:
    bonuses = game.atlas.bonuses
    inside = game.atlas.bonus_places.items()
    return [bonuses[bonus] for bonus, needed in inside if needed and needed <= places]


def _running_totals(
    game: Game, seat: Seat, places: set[int], bonuses: list[Bonus], added: int
) -> Iterator[int]:
    """The income after each step, since local deployments spread each cut by itself."""
    settings, state = game.settings, game.state
    for_land = len(places) // settings.territories_per_army if settings.territories_per_army else 0
    gains, changes = max(settings.base_income, for_land), added
    for bonus in bonuses:
        if bonus.value > 0:
            gains += bonus.value
        else:
            changes += bonus.value
    yield gains

    total = max(0, gains + changes)
    if settings.commerce and state.cities:
        total += settings.commerce.city_income * sum(state.cities[place] for place in places)
    total = min(total, LARGEST_COUNT)
    yield total

    if settings.army_cap_percent:
        on_board = sum(state.armies[place] for place in places)
        total = min(total, max(0, percent_of(total, settings.army_cap_percent) - on_board))
        yield total

    for card in state.active_cards:
        if isinstance(card.play, Sanctions) and card.play.seat == seat:
            assert settings.cards.sanctions
            cut = settings.cards.sanctions.percent
            total = min(_MOST_UNDER_SANCTIONS, percent_of(total, 100 - cut))
            yield total


def _resized(pools: _Pools, total: int) -> _Pools:
    """Gains are free. Cuts take one army from each pool in turn, the free pool first."""
    cut = sum(pools.values()) - total
    if cut <= 0:
        return pools | {_FREE: pools[_FREE] - cut}
    share, spare = _even_share(sorted(pools.values()), cut)
    left: _Pools = {_FREE: 0}
    for pool, armies in pools.items():
        pays_one_more = spare > 0 and armies > share
        spare -= pays_one_more
        if (kept := armies - share - pays_one_more) > 0:
            left[pool] = kept
    return left


def _even_share(ascending: list[int], cut: int) -> tuple[int, int]:
    """What each pool pays, or all that it has if that is less, and the armies still to be cut."""
    for emptied, armies in enumerate(ascending):
        paying = len(ascending) - emptied
        if armies * paying >= cut:
            return divmod(cut, paying)
        cut -= armies
    raise AssertionError("the cut is larger than the income")
