"""What a script changed on a writable standing, as changes for the rules."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from warlog_games.conquest.hands import hand_of
from warlog_games.conquest.hooks.effects import (
    CardChange,
    Change,
    Edit,
    Effect,
    GoldChange,
    IncomeChange,
    LiftFog,
    SetPickable,
    TerritoryChange,
)
from warlog_games.conquest.limits import LARGEST_STACK
from warlog_games.conquest.lua.board import MOST_CARDS_LISTED, Board
from warlog_games.conquest.lua.changes import (
    checked_territory,
    read_fog,
    read_gold,
    read_income,
    read_structures,
)
from warlog_games.conquest.lua.enums import Nobody
from warlog_games.conquest.lua.forces import as_arriving, read_units
from warlog_games.conquest.lua.given import (
    Fields,
    an_object,
    as_written,
    counts,
    objects_in,
    within,
)
from warlog_games.conquest.lua.order_reading import INSTANCE_CLASSES
from warlog_games.conquest.state import NEUTRAL, Owner
from warlog_lua.values import HostError, entries


def edits_of(standing: Fields, board: Board, is_before_picks: bool) -> list[Effect]:
    """A part that the script never read is missing from the standing."""
    with as_written(standing, "Territories") as table:
        lands = objects_in(table, "the territories", "TerritoryStanding")
    changes: list[Change] = [
        change for land in lands if (change := _territory_change(land, board)) is not None
    ]
    for part, changes_in in (
        ("Cards", _card_changes),
        ("Resources", _gold_changes),
        ("IncomeMods", _income_changes),
        ("FogModsOpt", _fog_changes),
    ):
        with as_written(standing, part) as table:
            changes += () if table is None else changes_in(table, board)
    edits: list[Effect] = [Edit(change) for change in changes]
    pickable = set(board.game.state.pickable)
    for land in lands if is_before_picks else ():
        is_offered = land.get("OwnerPlayerID") == Nobody.AvailableForDistribution
        if is_offered != (land["ID"] in pickable):
            edits.append(SetPickable(land["ID"], is_offered))
    return edits


def _owner_in(board: Board, player: Any) -> Owner:
    owner = board.names.owner_of(player)
    if owner != NEUTRAL and owner not in board.game.players:
        raise HostError(f"the game has no player {player}")
    return owner


def _by_seat(table: Any, board: Board) -> dict[Owner, Any]:
    given = {_owner_in(board, player): value for player, value in entries(table)}
    return {seat: value for seat, value in given.items() if seat != NEUTRAL}


def _territory_change(fields: Fields, board: Board) -> TerritoryChange | None:
    game, land = board.game, checked_territory(fields["ID"], board.game)
    with as_written(fields, "OwnerPlayerID") as player:
        owner = NEUTRAL if player == Nobody.AvailableForDistribution else _owner_in(board, player)
    with as_written(fields, "NumArmies") as given:
        armies = an_object(given, f"the armies of territory {land}", "Armies")
        count = within(armies["NumArmies"], "a number of armies", 0, LARGEST_STACK)
        has_commander, units = as_arriving(read_units(armies["SpecialUnits"], board.names), owner)
    if owner != game.owner(land):
        # A script that deals the land anew seldom thinks of the commanders. The rules rehouse them.
        units = tuple(unit for unit in units if not unit.id.startswith("double-"))
    had_commander = game.has_commander(land) and owner == game.owner(land)
    before, kept = {unit.id for unit in game.units(land)}, {unit.id for unit in units}
    with as_written(fields, "Structures") as table:
        built, wanted = board.structures(land), read_structures(table, board.names)
    change = TerritoryChange(
        land,
        None if owner == game.owner(land) else owner,
        None if count == game.armies(land) else count,
        commander=None if has_commander == had_commander else has_commander,
        add_units=tuple(unit for unit in units if unit.id not in before),
        remove_units=tuple(sorted(before - kept)),
        structures={
            name: wanted.get(name, 0)
            for name in sorted(built | wanted)
            if wanted.get(name, 0) != built.get(name, 0)
        },
    )
    return None if change == TerritoryChange(land) else change


def _card_changes(table: Any, board: Board) -> Iterator[CardChange]:
    names, side = board.names, board.game.sides.side
    hands = {
        seat: an_object(given, "each hand", "PlayerCards")
        for seat, given in _by_seat(table, board).items()
    }
    for seat in board.game.players:
        # A hand that the script left out is an empty one, unless a teammate's stands for it.
        if all(side[holder] != side[seat] for holder in hands):
            hands[seat] = {}
    for seat, cards in hands.items():
        hand = hand_of(board.game, seat)
        with as_written(cards, "WholeCards") as whole:
            instances = objects_in(whole, "WholeCards", *INSTANCE_CLASSES)
            added = Counter(names.card_in(instance["ID"]) for instance in instances)
        added.subtract({(c.card, c.armies): min(c.count, MOST_CARDS_LISTED) for c in hand.cards})
        for (card, worth), count in added.items():
            if count:
                yield CardChange(seat, card, add_cards=count, armies=min(worth, LARGEST_STACK))
        with as_written(cards, "Pieces") as given:
            listed = counts(given, "a number of pieces", 0, LARGEST_STACK)
            pieces = Counter({names.card_of(card_id): count for card_id, count in listed})
        pieces.subtract(hand.pieces)
        yield from (CardChange(seat, card, count) for card, count in pieces.items() if count)


def _gold_changes(table: Any, board: Board) -> Iterator[GoldChange]:
    if not board.game.settings.commerce:
        return
    purses = {board.names.owner_of(player): amounts for player, amounts in entries(table)}
    for seat, player in board.game.players.items():
        if (gold := read_gold(purses.get(seat)) or 0) != player.gold:
            yield GoldChange(seat, gold=gold)


def _income_changes(table: Any, board: Board) -> Iterator[IncomeChange]:
    incomes = objects_in(table, "IncomeMods", "IncomeMod")
    added = Counter(read_income(each, board.names) for each in incomes)
    added.subtract(
        IncomeChange(each.seat, each.add, each.bonus, each.message)
        for player in board.game.playing()
        for each in player.income_changes
    )
    for change, times in added.items():
        if times and change.seat != NEUTRAL:
            yield IncomeChange(change.seat, change.add * times, change.bonus, change.message)


def _fog_changes(table: Any, board: Board) -> Iterator[Change]:
    before = board.game.state.fog_mods
    fogs = (read_fog(each, board.names) for each in objects_in(table, "FogModsOpt", "FogMod"))
    wanted = {fog.id: fog for fog in fogs}
    yield from (LiftFog(fog) for fog in sorted(before) if fog not in wanted)
    yield from (fog for fog in wanted.values() if fog.id not in before)
