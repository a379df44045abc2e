"""Spells, skills and parasites."""

from warlog_engine import Seat
from warlog_games.campaign import casualties, ratings, scouting
from warlog_games.campaign.guide.model import Effect, Spell
from warlog_games.campaign.names import folded
from warlog_games.campaign.orders import Cast, Learn, Unlawful, UseSkill, require
from warlog_games.campaign.state import Aura, Unit
from warlog_games.campaign.war import War, one_of


def next_spells(war: War, unit: Unit) -> list[Spell]:
    """The first of each of its schools that the unit lacks."""
    schools = war.guide.clans[unit.clan].schools if unit.clan else {}
    lacking = (
        [spell for spell in schools[school] if spell.name not in unit.spells]
        for school in war.type_of(unit).schools
    )
    return [spells[0] for spells in lacking if spells]


def lessons(war: War, unit: Unit) -> dict[str, int]:
    """What the unit could learn next, with the price."""
    step = war.settings.skill_rank_cost
    ranks = {skill: step * (unit.skills.get(skill, 0) + 1) for skill in war.type_of(unit).skills}
    return {spell.name: spell.cost for spell in next_spells(war, unit)} | ranks


def school_recruit(war: War, unit: Unit) -> None:
    if war.type_of(unit).skills:
        unit.experience = war.settings.starting_skill_points
    while free := [spell.name for spell in next_spells(war, unit) if not spell.cost]:
        unit.spells += free


def learn(war: War, seat: Seat, order: Learn) -> None:
    unit = war.owned(seat, order.unit)
    require(
        unit.origin == "support",
        "Only support units learn spells and skills.",
        "not_a_support_unit",
    )
    kind, prices = war.type_of(unit), lessons(war, unit)
    taught = [*war.atlas.spells(unit.clan or "", kind.schools), *kind.skills]
    name = one_of("spell or skill", order.name, taught)
    require(name not in unit.spells, f"{unit.id} already knows {name}.", "already_known")
    require(
        name in prices, f"{name} needs the earlier spells of its school.", "needs_earlier_spells"
    )
    short = f"{name} costs {prices[name]} points, and {unit.id} has {unit.experience}."
    require(prices[name] <= unit.experience, short, "too_little_experience")
    unit.experience -= prices[name]
    if name in kind.skills:
        unit.skills[name] = unit.skills.get(name, 0) + 1
    else:
        unit.spells.append(name)


def power_of(war: War, unit: Unit, action: Cast | UseSkill) -> tuple[str, Effect]:
    kind = war.type_of(unit)
    if isinstance(action, Cast):
        require(kind.schools, f"{unit.id} is not a caster.", "not_a_caster")
        name = one_of("spell that it knows called", action.spell, unit.spells)
        return name, war.atlas.spells(unit.clan or "", kind.schools)[name].effect
    require(kind.skills, f"{unit.id} has no skills.", "no_skills")
    name = one_of("skill", action.skill, kind.skills)
    require(name in unit.skills, f"{unit.id} has no rank in {name} yet.", "no_rank")
    return name, war.guide.clans[unit.clan or ""].skills[name]


def work(war: War, unit: Unit, action: Cast | UseSkill) -> None:
    name, effect = power_of(war, unit, action)
    aura = Aura(unit.id, name, action.area or unit.area, effect, unit.skills.get(name, 1))
    require(
        aura.area in (unit.area, *war.atlas.borders[unit.area]),
        f"{aura.area} is too far.",
        "out_of_reach",
    )
    if effect.parasite:
        host = _host(war, unit, action.target)
        war.state.auras = [a for a in war.state.auras if not (a.host and a.source == unit.id)]
        aura.host, aura.area = host.id, host.area
        war.note(host, "infested", aura.stealth)
    else:
        strike(war, unit, aura)
    war.state.auras.append(aura)


def strike(war: War, source: Unit, aura: Aura) -> None:
    """The parts of an effect that happen once, and do not last."""
    effect, present = aura.effect, war.brigades(aura.area)
    if effect.reveal:
        scouting.scout(war, source, aura.area, finds_all=True)
    victims = {
        unit.id: unit
        for unit in present
        if unit.side not in (source.side, None)
        and (aura.host == unit.id if aura.host else not unit.is_hidden)
    }
    ranked = [(unit, ratings.value(war, unit, "attack")) for unit in victims.values()]
    for key, share in casualties.shares(war, ranked, effect.depletions * aura.rank).items():
        casualties.deplete(war, victims[key], share, "parasite" if aura.host else "enemy_action")
    friends = [unit for unit in present if unit.side == source.side]
    for _ in range(effect.heals * aura.rank if friends else 0):
        casualties.heal(war, max(friends, key=lambda unit: unit.depletions), 1)


def parasites_on(war: War, host: Unit) -> list[Aura]:
    return [aura for aura in war.state.auras if aura.host == host.id]


def root_out(war: War, host: Unit) -> None:
    parasites = parasites_on(war, host)
    require(parasites, "It carries no parasite.", "no_parasite")
    war.state.auras.remove(parasites[0])
    if parasite := war.unit(parasites[0].source):
        war.put(parasite, parasite.home)
        war.note(parasite, "expelled")


def _host(war: War, unit: Unit, target: str | None) -> Unit:
    prey = [
        each
        for each in war.brigades(unit.area)
        if each.side not in (unit.side, None)
        and not each.is_hidden
        and (target is None or folded(target) == folded(each.id))
    ]
    if not prey:
        raise Unlawful(f"It found no such enemy brigade in {unit.area}.", "no_target")
    return prey[0]
