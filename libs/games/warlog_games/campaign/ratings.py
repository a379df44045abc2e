"""What a brigade is worth here and now, and why."""

from collections.abc import Iterator

from warlog_games.campaign.arithmetic import depleted
from warlog_games.campaign.events import Term
from warlog_games.campaign.guide.model import Effect, Rating
from warlog_games.campaign.state import Aura, Unit
from warlog_games.campaign.war import War

_NO_EFFECT = Effect()


def standing_auras(war: War, unit: Unit) -> Iterator[Aura]:
    """Those that need no action: of the unit's type, and of elite status."""
    if unit.aboard or unit.out_since is not None:
        return
    if (effect := war.type_of(unit).effect) != _NO_EFFECT:
        yield Aura(unit.id, unit.unit_type, unit.area, effect)
    if unit.elite == "active" and unit.clan:
        yield Aura(unit.id, "elite", unit.area, war.guide.clans[unit.clan].elite)


def auras_in(war: War, area: str) -> Iterator[tuple[Unit, Aura]]:
    for unit in war.state.units:
        if unit.area == area:
            yield from ((unit, aura) for aura in standing_auras(war, unit))
    for aura in war.state.auras:
        if aura.area == area and (source := war.unit(aura.source)):
            yield source, aura


def bonuses(war: War, unit: Unit, rating: Rating) -> list[Term]:
    terms = []
    for source, aura in auras_in(war, unit.area):
        if source.side == unit.side:
            amount = aura.effect.allies.get(rating, 0) * aura.rank
            is_own = source.clan == unit.clan
            terms.append(Term("aura", amount, aura.name) if is_own else Term("ally", amount))
        elif aura.host in (None, unit.id) and unit.side and not source.is_hidden:
            terms.append(Term("enemy_action", aura.effect.enemies.get(rating, 0) * aura.rank))
    return [term for term in terms if term.amount]


def full_rating(war: War, unit: Unit, rating: Rating) -> int:
    listed: int = getattr(war.type_of(unit), rating)
    return max(0, listed + unit.upgrades.get(rating, 0))


def working(war: War, unit: Unit, rating: Rating, toll: int = 0) -> list[Term]:
    full = full_rating(war, unit, rating)
    terms = [Term("rating", full, rating)]
    if depletions := unit.depletions + toll:
        terms.append(Term("depletions", depleted(full, depletions, war.settings) - full))
    return terms + bonuses(war, unit, rating)


def total(terms: list[Term]) -> int:
    return max(0, sum(term.amount for term in terms))


def value(war: War, unit: Unit, rating: Rating) -> int:
    return total(working(war, unit, rating))


def stealth(war: War, unit: Unit) -> int:
    terrain = war.guide.areas[unit.area].terrain
    cover: int = getattr(war.settings.cover, terrain) if unit.in_ambush else 0
    others = sum(term.amount for term in bonuses(war, unit, "stealth"))
    return value(war, unit, "scout") + cover + others + unit.upgrades.get("stealth", 0)


def terrain_cost(war: War, area: str) -> int:
    cost: int = getattr(war.settings.move_costs, war.guide.areas[area].terrain)
    return cost
