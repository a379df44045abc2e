"""Joining clans, raising units, and what a clan's leader decides."""

from string import ascii_lowercase
from typing import Literal

from warlog_engine import Seat
from warlog_games.campaign import contact, questions, support
from warlog_games.campaign.names import folded, named, unknown
from warlog_games.campaign.orders import AssignFleet, Enlist, Muster, NameElite, Unlawful, require
from warlog_games.campaign.state import Unit
from warlog_games.campaign.war import War, one_of


def enlist(war: War, seat: Seat, order: Enlist) -> None:
    clan = one_of("clan", order.clan, war.guide.clans)
    check_enlistment(war, seat, clan, order.name)
    if war.clans_of(seat) or war.settings.enlistment == "by_judge":
        questions.ask_about_enlistment(war, seat, clan, order.name)
    else:
        admit(war, seat, clan, order.name)


def check_enlistment(war: War, seat: Seat, clan: str, name: str | None) -> None:
    characters = war.state.players[seat].characters
    require(
        clan not in characters,
        f"An account has one character in {clan}, and no more.",
        "already_enlisted",
    )
    require(not war.duchy_of(seat), "A duke belongs to no clan.", "is_a_duke")
    if name is not None:
        require(
            name.isprintable() and folded(name), "A name needs a letter, and one line.", "bad_name"
        )
        taken = (
            each for player in war.state.players.values() for each in player.characters.values()
        )
        require(not named(name, taken), f"The name {name} is taken.", "name_taken")


def admit(war: War, seat: Seat, clan: str, name: str | None) -> None:
    war.state.players[seat].characters[clan] = name or f"Seat {seat}"
    war.appoint(seat, "member", clan)
    fill_leadership(war)


def fill_leadership(war: War) -> None:
    """A clan without a leader is led by its first seat."""
    leaders = war.state.leaders
    for clan in [clan for clan, seat in leaders.items() if clan not in war.clans_of(seat)]:
        del leaders[clan]
    for seat in sorted(war.state.players):
        for clan in war.clans_of(seat):
            if clan not in leaders:
                leaders[clan] = seat
                war.appoint(seat, "leader", clan)


def unmustered_clans(war: War, seat: Seat) -> list[str]:
    mustered = {u.clan for u in war.state.units if u.owner == seat and u.origin != "special"}
    return [clan for clan in war.clans_of(seat) if clan not in mustered]


def homes_for(war: War, clan: str) -> list[str]:
    side = war.atlas.side_of(clan)
    lands = [pair for pair in sorted(war.lands.items()) if not contact.battle_in(war, pair[0])]
    if war.guide.clans[clan].kind == "military":
        return [area for area, land in lands if land.holder == clan]
    return [area for area, land in lands if land.side in (None, side)]


def muster(war: War, seat: Seat, order: Muster) -> None:
    require(war.clans_of(seat), "Enlist in a clan first.", "not_enlisted")
    clans = unmustered_clans(war, seat)
    require(clans, "You have already mustered your units.", "already_mustered")
    home, count = war.land(order.home), war.settings.units_per_player
    lists = {clan: war.guide.clans[clan].units for clan in clans}
    clan = next((clan for clan in clans if named(order.units[0], lists[clan])), None)
    if clan is None:
        raise Unlawful(
            unknown("unit", order.units[0], [u for each in lists.values() for u in each]),
            "unknown_name",
        )
    types = [one_of("unit", typed, lists[clan]) for typed in order.units]
    require(
        len(types) == count, f"A player musters {count} units, not {len(types)}.", "wrong_count"
    )
    kind = war.guide.clans[clan].kind
    rule = f"held by {clan}" if kind == "military" else "neutral, or held by your side"
    require(
        not contact.battle_in(war, home),
        f"Nobody musters in {home} before its battle.",
        "battle_pending",
    )
    require(home in homes_for(war, clan), f"{home} is not {rule}.", "bad_home")
    for unit_type in types:
        support.school_recruit(war, raise_unit(war, seat, unit_type, kind, clan, home))


def raise_unit(
    war: War,
    seat: Seat,
    unit_type: str,
    origin: Literal["military", "support", "special", "militia"],
    clan: str | None,
    home: str,
) -> Unit:
    player = war.state.players[seat]
    laps, letter = divmod(player.units_raised, len(ascii_lowercase))
    player.units_raised += 1
    key = f"{seat}{ascii_lowercase[letter] * (laps + 1)}"
    side = war.atlas.side_of(clan) if clan else war.lands[home].side
    unit = Unit(key, unit_type, origin, clan, side, seat, home, home, war.state.round - 1)
    unit.fortified = unit.is_brigade and war.is_friendly(home, unit) and war.is_beset(home, side)
    war.state.units.append(unit)
    war.note(unit, "mustered", name=unit_type)
    return unit


def assign_fleet(war: War, seat: Seat, order: AssignFleet) -> None:
    led = _led_by(war, seat)
    fleets = {fleet.id: fleet for fleet in war.state.fleets if fleet.clan in led}
    fleet = fleets[one_of("fleet of your clan called", order.fleet, fleets)]
    require(
        fleet.clan in war.clans_of(order.seat),
        f"Seat {order.seat} is not in {fleet.clan}.",
        "other_clan",
    )
    fleet.commander = order.seat


def name_elite(war: War, seat: Seat, order: NameElite) -> None:
    clans = [clan for clan in _led_by(war, seat) if clan not in war.state.elites_named]
    require(clans, "Your clan has already named its elite army.", "elite_named")
    army = [
        unit
        for unit in war.state.units
        if unit.owner == order.seat and unit.clan in clans and unit.origin == "military"
    ]
    require(army, f"Seat {order.seat} has no brigades in your clan.", "no_brigades")
    clan = army[0].clan or ""
    war.state.elites_named.append(clan)
    for unit in army:
        if unit.clan == clan and unit.out_since is None:
            unit.elite = "active"
            war.note(unit, "elite")


def _led_by(war: War, seat: Seat) -> list[str]:
    clans = [clan for clan, leader in war.state.leaders.items() if leader == seat]
    require(clans, "Only a clan's leader can order that.", "not_the_leader")
    return clans
