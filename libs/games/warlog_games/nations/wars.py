"""How wars wear nations down, and how they end."""

from collections.abc import Sequence
from typing import Literal

from warlog_engine import Record
from warlog_games.nations import forces, land
from warlog_games.nations.events import Detail, Ending, Subjugated, WarEnded, Withdrew
from warlog_games.nations.game import Game
from warlog_games.nations.matters import FreeAim
from warlog_games.nations.settings import tenths
from warlog_games.nations.state import Aim, Unit, War


class Progress(Record):
    """How near a side is to beating one nation."""

    capital_days: int
    provinces_held: int
    provinces_needed: int
    units_lost: int


def day_of(game: Game, war: War) -> int:
    return game.day - war.first_day + 1


def exhaust(game: Game, war: War) -> None:
    rules, day = game.settings.exhaustion, day_of(game, war)
    eco = rules.eco_a_day * (day >= rules.eco_from_day)
    daily = tenths(rules.stability_a_day) * (day >= rules.stability_from_day)
    shock = tenths(rules.shock_stability) * (day == rules.shock_on_day)
    detail = Detail(war=war.id, day=day)
    for nation in war.nations if eco or daily or shock else ():
        game.book(nation, "eco", -eco, "exhaustion", detail)
        game.book(nation, "stability_tenths", -daily, "exhaustion", detail)
        game.book(
            nation, "stability_tenths", -shock, "exhaustion", Detail(war=war.id, day=day, once=True)
        )
        if nation not in war.exhausted:
            war.exhausted.append(nation)


def withdraw_the_unstable(game: Game) -> None:
    """An attacker leaves its war. A defender fights on, at home."""
    for nation in [name for name in game.nations if not game.is_stable(name)]:
        for war in game.wars_of(nation):
            if nation in war.attackers:
                leave(game, war, nation, "unstable")
            elif _has_a_foothold(game, war, nation):
                game.events.append(Withdrew(war.id, nation, "unstable", leaves_war=False))
                _pull_out(game, war, nation)
        for unit in game.units_of(nation):
            if unit.voyage and game.provinces[unit.voyage.beach].homeland != nation:
                forces.send_home(game, unit)
    forces.send_strays_home(game)


def check_endings(game: Game) -> None:
    for war in list(game.state.wars):
        if _is_conquered(game, war, war.defenders[0]):
            end_in_victory(game, war, "victory")
            continue
        for nation in list(war.attackers):
            if _is_conquered(game, war, nation) or _has_no_army(game, war, nation):
                leave(game, war, nation, "beaten")


def progress(game: Game, war: War, nation: str, day: int) -> Progress:
    """As of the evening of that day."""
    enemies, provinces = war.enemies_of(nation), game.land_of(nation)
    held = [province for province in provinces if province.controller in enemies]
    capital = next((each for each in held if each.name == game.nations[nation].capital), None)
    days = day - capital.conquest.day + 1 if capital and capital.conquest else 0
    needed = -(-len(provinces) * game.settings.victory.provinces_percent // 100)
    return Progress(days, len(held), needed, war.units_lost.get(nation, 0))


def leave(
    game: Game, war: War, nation: str, cause: Literal["unstable", "beaten", "surrender", "ruling"]
) -> None:
    game.events.append(Withdrew(war.id, nation, cause, leaves_war=True))
    _pull_out(game, war, nation)
    game.state.losers.append(nation)
    if war.attackers == [nation]:
        land.restore(game, land.conquests_in(game, war.id), "reverted")
        _close(game, war, "repelled", war.defenders)
        return
    lost = [each for each in land.conquests_in(game, war.id) if each.homeland == nation]
    land.restore(game, lost, "reverted")
    war.side_of(nation).remove(nation)
    forces.send_strays_home(game)


def end_in_peace(game: Game, war: War, ending: Ending, keep_conquests: bool) -> None:
    if not keep_conquests:
        land.restore(game, land.conquests_in(game, war.id), "reverted")
    _close(game, war, ending, ())


def end_in_victory(game: Game, war: War, ending: Ending) -> None:
    winner, loser = war.attackers[0], war.defenders[0]
    elsewhere = [each for each in land.conquests_in(game, war.id) if each.homeland != loser]
    land.restore(game, elsewhere, "reverted")
    if war.aim == "other":
        game.matters.append(FreeAim(war.id, winner, loser, war.aim_text))
    else:
        carry_out(game, war.aim, war.id, winner, loser)
    game.state.losers.extend(war.defenders)
    _close(game, war, ending, war.attackers)


def carry_out(game: Game, aim: Aim, war: int, winner: str, loser: str) -> None:
    """Land that the loser has lost in other wars is left alone."""
    if aim != "annex":
        land.restore(game, land.conquests_in(game, war), "reverted")
    free = [province for province in game.land_of(loser) if not province.conquest]
    if aim == "annex":
        for province in free:
            land.occupy(game, province, winner, war, "aim")
    elif aim == "seize_bases":
        bases = [each for each in free if each.base and each.name != game.nations[loser].capital]
        land.cede(game, bases, winner, "core", "aim")
    elif aim == "puppet":
        if game.nations[winner].overlord == loser:
            game.nations[winner].overlord = None
        game.nations[loser].overlord = winner
        game.events.append(Subjugated(loser, winner))
        for province in free:
            province.status = "puppet"
            land.announce(game, province, "aim")


def _is_conquered(game: Game, war: War, nation: str) -> bool:
    rules, reached = game.settings.victory, progress(game, war, nation, game.day)
    return game.nations[nation].capital is None or (
        reached.capital_days >= rules.capital_days
        and reached.provinces_held >= reached.provinces_needed
        and reached.units_lost >= rules.units_lost
    )


def _has_no_army(game: Game, war: War, nation: str) -> bool:
    is_raising_one = any(recruit.nation == nation for recruit in game.state.recruits)
    return nation in war.units_lost and not game.units_of(nation) and not is_raising_one


def _expedition(game: Game, war: War, nation: str) -> list[Unit]:
    enemies = war.enemies_of(nation)
    return [
        unit
        for unit in game.units_of(nation)
        if (place := unit.voyage.beach if unit.voyage else unit.province)
        and game.provinces[place].homeland in enemies
    ]


def _has_a_foothold(game: Game, war: War, nation: str) -> bool:
    holds_land = any(each.controller == nation for each in land.conquests_in(game, war.id))
    return holds_land or bool(_expedition(game, war, nation))


def _pull_out(game: Game, war: War, nation: str) -> None:
    held = [each for each in land.conquests_in(game, war.id) if each.controller == nation]
    land.restore(game, held, "reverted")
    for unit in _expedition(game, war, nation):
        forces.send_home(game, unit)


def _close(game: Game, war: War, ending: Ending, winners: Sequence[str]) -> None:
    state = game.state
    game.events.append(WarEnded(war.id, ending, day_of(game, war), tuple(winners)))
    at_sea = [unit for each in war.nations for unit in _expedition(game, war, each) if unit.voyage]
    state.wars.remove(war)
    state.wars_ended += 1
    state.winners.extend(winners)
    state.offers = [
        offer
        for offer in state.offers
        if offer.kind == "alliance" or offer.to not in war.enemies_of(offer.by)
    ]
    recovery = tenths(game.settings.exhaustion.recovery_stability)
    for nation in war.exhausted:
        game.book(nation, "stability_tenths", recovery, "recovery", Detail(war=war.id))
    for unit in at_sea:
        forces.send_home(game, unit)
    forces.send_strays_home(game)
