"""What a seat earns in a turn, from the board as the turn opens."""

from collections.abc import Iterator
from typing import NamedTuple

from warlog_engine import Seat
from warlog_games.conquest.arithmetic import percent_of
from warlog_games.conquest.game import Game
from warlog_games.conquest.maps.model import Bonus
from warlog_games.conquest.orders import Sanctions
from warlog_games.conquest.views import LocalArmies

_MOST_UNDER_SANCTIONS = 10_000


class Income(NamedTuple):
    total: int
    local: tuple[LocalArmies, ...] = ()


def income(game: Game, seat: Seat) -> Income:
    places = {place for place, owner in enumerate(game.state.owners) if owner == seat}
    bonuses = bonuses_within(game, places)
    if not game.settings.local_deployments:
        *_, total = _running_totals(game, seat, places, bonuses)
        return Income(total)

    paying = [bonus for bonus in bonuses if bonus.value > 0]
    pools = [0, *(bonus.value for bonus in paying)]
    for total in _running_totals(game, seat, places, bonuses):
        _resize(pools, total)
    local = zip(paying, pools[1:], strict=True)
    return Income(sum(pools), tuple(LocalArmies(bonus.id, left) for bonus, left in local if left))


def bonuses_within(game: Game, places: set[int]) -> list[Bonus]:
    bonuses = game.atlas.bonuses
    inside = game.atlas.bonus_places.items()
    return [bonuses[bonus] for bonus, needed in inside if needed and needed <= places]


def _running_totals(
    game: Game, seat: Seat, places: set[int], bonuses: list[Bonus]
) -> Iterator[int]:
    """The income after each step, since local deployments spread each cut by itself."""
    settings, state = game.settings, game.state
    for_land = len(places) // settings.territories_per_army if settings.territories_per_army else 0
    gains = max(settings.base_income, for_land) + sum(max(0, bonus.value) for bonus in bonuses)
    yield gains

    changes = sum(min(0, bonus.value) for bonus in bonuses) + game.players[seat].income_change
    total = max(0, gains + changes)
    if settings.commerce and state.cities:
        total += settings.commerce.city_income * sum(state.cities[place] for place in places)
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


def _resize(pools: list[int], total: int) -> None:
    """Gains go to the first pool, which is free. Cuts take one army from each pool in turn."""
    pools[0] += max(0, total - sum(pools))
    while (cut := sum(pools) - total) > 0:
        paying = [index for index, armies in enumerate(pools) if armies][:cut]
        share = min(cut // len(paying), *(pools[index] for index in paying))
        for index in paying:
            pools[index] -= share
