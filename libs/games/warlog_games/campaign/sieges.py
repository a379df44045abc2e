"""Blockades, and hunger."""

from warlog_games.campaign import casualties, ratings
from warlog_games.campaign.events import Blockaded
from warlog_games.campaign.state import Unit
from warlog_games.campaign.war import War, general_of


def press_blockades(war: War) -> None:
    """At the end of a round."""
    for area, land in sorted(war.lands.items()):
        ring = [unit for unit in war.brigades(area) if unit.id in land.blockaders]
        garrison = war.garrison(area) if ring else []
        land.blockaders, needed = [], max(1, land.rating)
        if not garrison:
            land.stocks_used = 0
            continue
        if len(ring) < needed:
            land.stocks_used = 0
        elif pace := _pace(war, area):
            had_stocks = max(0, land.rating - land.stocks_used)
            land.stocks_used += pace
            _starve(war, garrison, max(0, pace - had_stocks))
        stocks = max(0, land.rating - land.stocks_used)
        told = [*war.seats_of(*war.atlas.sides), land.duke]
        war.tell(told, Blockaded(area, len(ring), needed, stocks))


def _pace(war: War, area: str) -> int:
    """The rounds of food that this round costs."""
    pace, holder = 1, war.lands[area].side
    for source, aura in ratings.auras_in(war, area):
        change = 0 if source.is_hidden else aura.effect.siege * aura.rank
        pace += min(0, change) if source.side == holder else max(0, change)
    return max(0, pace)


def _starve(war: War, garrison: list[Unit], rounds: int) -> None:
    general = general_of(unit.commander for unit in garrison)

    def rank(unit: Unit) -> tuple[bool, bool, int]:
        return (
            not unit.starves_first,
            unit.commander != general and unit.starves_first,
            unit.depletions,
        )

    for _ in range(rounds):
        living = [unit for unit in garrison if unit.depletions < war.settings.out_at]
        everyone = war.settings.starvation == "all_brigades"
        for unit in living if everyone else sorted(living, key=rank)[:1]:
            casualties.deplete(war, unit, 1, "hunger")
