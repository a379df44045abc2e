"""From an empty map to the board of round 1."""

from collections.abc import Container, Mapping, Sequence

from warlog_engine import Dice, Fault, Seat, Table, refusal_of
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.distribution import deal, draw_wastelands_and_starts
from warlog_games.conquest.events import BoardSetUp, OwnerChanged, Picked
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import Commitments, deal_initial_pieces
from warlog_games.conquest.hooks.set_up_calls import Picks, StartDistributionCall, StartGameCall
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.minutes import Dealt
from warlog_games.conquest.move_order import fair_order
from warlog_games.conquest.orders import Pick
from warlog_games.conquest.ownership import eliminate
from warlog_games.conquest.settings import Scenario, Settings
from warlog_games.conquest.state import NEUTRAL, PICKS_ROUND, Player, State


def empty_state(
    atlas: Atlas, settings: Settings, seats: Sequence[Seat], bots: Container[Seat] = ()
) -> State:
    bank_ms = settings.initial_bank_seconds * 1_000
    return State(
        round=PICKS_ROUND,
        owners=[NEUTRAL] * len(atlas.ids),
        armies=[settings.neutral_armies] * len(atlas.ids),
        players=[
            Player(seat, bank_ms=bank_ms, ai=seat in bots, bot=seat in bots)
            for seat in sorted(seats)
        ],
        move_order=[seat for seat in settings.first_move_order or () if seat in seats],
    )


def lay_out_board(game: Game, table: Table) -> None:
    """Up to the picks, if there are any, or else up to round 1."""
    settings, state = game.settings, game.state
    if len(game.sides_left()) < 2:
        raise refusal_of("cannot_start", [Fault("one_side", "A game needs two sides.")])
    if settings.scenario:
        _lay_out_scenario(game, settings.scenario)
    else:
        _lay_out_distribution(game, table.dice)

    if settings.manual_picks:
        deal_initial_pieces(game)
        if table.hooks.handles(StartDistributionCall.hook):
            table.hooks.run(StartDistributionCall(game, table))
    game.tell(BoardSetUp(tuple(state.pickable), tuple(state.wastelands)))
    if not settings.manual_picks:
        _award(game, _automatic_starts(game, table.dice))
        deal_initial_pieces(game)
        _begin(game, table, picks={})


def resolve_picks(game: Game, order: list[Seat], commitments: Commitments, table: Table) -> None:
    picks = {
        seat: tuple(pick.territory for pick in commitments[seat].orders if isinstance(pick, Pick))
        for seat in sorted(commitments)
    }
    for seat, territories in picks.items():
        game.tell(Picked(seat, territories), game.side_audience(seat))
    limit = game.settings.starts_per_seat
    _award(game, deal(game.state.pickable, order, picks, limit, table.dice))
    for seat in picks:
        for pick in (each for each in commitments[seat].orders if isinstance(each, Pick)):
            table.clerk.take_up(seat, pick)
            table.clerk.note(Dealt(game.owner(pick.territory)))
    table.clerk.put_down()
    _begin(game, table, picks)


def _lay_out_scenario(game: Game, scenario: Scenario) -> None:
    for entry in scenario.territories:
        game.set_armies(entry.id, entry.armies)
    game.state.pickable = sorted(each.id for each in scenario.territories if each.slot is not None)


def _lay_out_distribution(game: Game, dice: Dice) -> None:
    settings, state, seats = game.settings, game.state, len(game.players)
    state.wastelands, state.pickable = draw_wastelands_and_starts(game.atlas, settings, seats, dice)
    if len(state.pickable) < seats:
        message = f"The draw left {len(state.pickable)} starts for {seats} seats."
        raise refusal_of("cannot_start", [Fault("too_few_starts", message)])
    for territory in state.wastelands:
        game.set_armies(territory, settings.wasteland_armies)
    for territory in state.pickable:
        game.set_armies(territory, settings.unpicked_armies)


def _automatic_starts(game: Game, dice: Dice) -> Mapping[Seat, Sequence[TerritoryId]]:
    """Each seat's starts in a random order, unless a scenario puts the commander's first."""
    settings, scenario = game.settings, game.settings.scenario
    if not scenario:
        order = fair_order(game, dice, "deal order")
        return deal(game.state.pickable, order, {}, settings.starts_per_seat, dice)
    starts = {}
    for seat in game.players:
        own = [entry for entry in scenario.territories if entry.slot == scenario.slot_of(seat)]
        own = dice.shuffled(f"starts of {seat}", sorted(own, key=lambda entry: entry.id))
        starts[seat] = [entry.id for entry in sorted(own, key=lambda entry: not entry.commander)]
    return starts


def _award(game: Game, starts: Mapping[Seat, Sequence[TerritoryId]]) -> None:
    settings = game.settings
    for seat, territories in starts.items():
        for territory in territories:
            game.set_owner(territory, seat)
            if not settings.scenario:
                game.set_armies(territory, settings.start_armies)
        if settings.commanders and territories:
            game.set_commander(seat, territories[0])
    game.state.pickable = []


def _begin(game: Game, table: Table, picks: Picks) -> None:
    led = {player.seat for player in game.playing() if player.commander is not None}
    if table.hooks.handles(StartGameCall.hook):
        table.hooks.run(StartGameCall(game, table, picks))
    if game.settings.commanders:
        _rehouse_commanders(game, led, table.dice)
    # In the map's order, since the order of the deal would give hidden picks away.
    for territory, owner in zip(game.atlas.ids, game.state.owners, strict=True):
        if owner != NEUTRAL:
            game.tell(OwnerChanged(territory, owner), game.sight.of_owner(territory))
    owners = set(game.state.owners)
    if landless := [player for player in game.playing() if player.seat not in owners]:
        eliminate(game, landless)


def _rehouse_commanders(game: Game, led: set[Seat], dice: Dice) -> None:
    """A mod may have given a commander's territory away, or land to a seat that had none."""
    for player in game.playing():
        seat, home = player.seat, player.commander
        was_dismissed = home is None and seat in led
        if not was_dismissed and (home is None or game.owner(home) != seat):
            own = game.territories_of(seat)
            game.set_commander(seat, dice.choice(f"commander of {seat}", own) if own else None)
