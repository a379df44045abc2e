"""Which territories are wastelands, which are starts, and who gets which start."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import cycle

from warlog_engine import Dice, Seat
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.settings import DistributionMode, Settings


def draw_wastelands_and_starts(
    atlas: Atlas, settings: Settings, seats: int, dice: Dice
) -> tuple[list[TerritoryId], list[TerritoryId]]:
    mode = settings.distribution
    wastelands = dice.shuffled("wastelands", atlas.ids if settings.wastelands else ())
    del wastelands[settings.wastelands :]
    candidates = _candidates(atlas, mode)
    starts = draw_starts(atlas, mode, wastelands, dice)
    haste = 1
    while len(starts) < seats and (in_the_way := [w for w in wastelands if w in candidates]):
        # In the random modes a cleared wasteland may yield no start, so clear more each time.
        cleared = set(in_the_way[: (seats - len(starts)) * haste])
        wastelands = [territory for territory in wastelands if territory not in cleared]
        starts = draw_starts(atlas, mode, wastelands, dice)
        haste *= 2
    return sorted(wastelands), starts


def draw_starts(
    atlas: Atlas, mode: DistributionMode | int, wastelands: Collection[TerritoryId], dice: Dice
) -> list[TerritoryId]:
    free = _candidates(atlas, mode).difference(wastelands)
    if mode == "random_warlords":
        return sorted(_one_of_each_bonus(atlas, free, dice))
    if mode == "random_cities":
        return sorted(free - _one_of_each_bonus(atlas, free, dice))
    return sorted(free)


def deal(
    starts: Sequence[TerritoryId],
    order: Sequence[Seat],
    picks: Mapping[Seat, Sequence[TerritoryId]],
    limit: int | None,
    dice: Dice,
) -> dict[Seat, list[TerritoryId]]:
    """Each seat's starts, in the order in which it got them."""
    free = set(starts)
    at_random = iter(dice.shuffled("deal", starts))
    wishes = {seat: iter(picks.get(seat, ())) for seat in order}
    dealt: dict[Seat, list[TerritoryId]] = {seat: [] for seat in order}
    for seat in cycle([*order, *reversed(order)]):
        if not free or len(dealt[seat]) == limit:
            break
        start = _first_free(wishes[seat], at_random, free)
        free.remove(start)
        dealt[seat].append(start)
    return dealt


def _first_free(
    wishes: Iterator[TerritoryId], at_random: Iterator[TerritoryId], free: set[TerritoryId]
) -> TerritoryId:
    return next(start for source in (wishes, at_random) for start in source if start in free)


def _candidates(atlas: Atlas, mode: DistributionMode | int) -> set[TerritoryId]:
    if isinstance(mode, int):
        return set(atlas.distributions[mode])
    if mode == "full":
        return set(atlas.ids)
    return {territory for bonus in atlas.paying_bonuses for territory in bonus.territories}


def _one_of_each_bonus(atlas: Atlas, free: set[TerritoryId], dice: Dice) -> set[TerritoryId]:
    drawn: set[TerritoryId] = set()
    for bonus in atlas.paying_bonuses:
        left = sorted(land for land in bonus.territories if land in free and land not in drawn)
        if left:
            drawn.add(dice.choice("starts", left))
    return drawn
