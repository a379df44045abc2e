"""Running a mod's event, and telling those who may see it."""

from warlog_games.conquest.events import Announced, CommanderKilled
from warlog_games.conquest.fog_mods import FogMod
from warlog_games.conquest.game import Game
from warlog_games.conquest.hooks.changes import (
    audience_of,
    change_fog,
    change_seat,
    change_territory,
)
from warlog_games.conquest.hooks.effects import (
    CardChange,
    EventOrder,
    GoldChange,
    IncomeChange,
    LiftFog,
    TerritoryChange,
)
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.ownership import tell_change
from warlog_games.conquest.state import Owner
from warlog_games.conquest.turn import Turn


def run_event(turn: Turn, mod: str, seat: Owner, event: EventOrder) -> None:
    game = turn.game
    # The fog comes first, so that it hides what the same event does under it.
    for change in event.changes:
        if isinstance(change, FogMod | LiftFog):
            change_fog(game, change)
    edits = [change for change in event.changes if isinstance(change, TerritoryChange)]
    saw_before = {land: game.sight.of_armies(land) for land in _at_stake(game, edits)}
    first_event, first_write = len(game.events), len(game.changed)
    _change_territories(turn, edits)

    audience, changed = audience_of(seat, event.visible_to), set(game.changed[first_write:])
    for land in filter(changed.__contains__, saw_before):
        witnesses = saw_before[land] | game.sight.of_armies(land)
        tell_change(game, land, witnesses)
        audience |= witnesses
    for change in event.changes:
        if isinstance(change, GoldChange | IncomeChange | CardChange):
            change_seat(game, change)
    if event.message:
        # The message goes before what it explains, but its audience is only known now.
        game.tell(Announced(mod, seat, event.message, event.hints), audience)
        game.events.insert(first_event, game.events.pop())
    turn.eliminate_fallen()


def _at_stake(game: Game, edits: list[TerritoryChange]) -> list[TerritoryId]:
    """The territories named, and those from which the edits could fetch somebody."""
    posts = [game.garrisons.territory_of(unit.id) for edit in edits for unit in edit.add_units]
    if any(edit.commander for edit in edits):
        posts += [player.commander for player in game.playing()]
    return [edit.territory for edit in edits] + sorted({land for land in posts if land is not None})


def _change_territories(turn: Turn, edits: list[TerritoryChange]) -> None:
    if not edits:
        return
    game = turn.game
    owners: dict[TerritoryId, Owner] = {}
    for edit in edits:
        land = edit.territory
        owners[land] = change_territory(game, edit, owners.get(land, game.owner(land)))
        turn.spent[land] = min(turn.spent[land], game.armies(land))
    for player in game.playing():
        land_held = player.commander
        if land_held is not None and owners.get(land_held, player.seat) != player.seat:
            game.tell(CommanderKilled(player.seat), game.sight.of_armies(land_held))
            turn.kill_commander(player.seat)
    turn.hand_over({land: owner for land, owner in owners.items() if owner != game.owner(land)})
