"""The state and the events as one viewer may know them."""

from collections.abc import Sequence
from itertools import compress

from msgspec.structs import replace

from warlog_engine import Viewer
from warlog_games.conquest.clock import allows_vacations, limit_ms
from warlog_games.conquest.events import (
    ArmiesLeft,
    Attacked,
    CardExpired,
    CardPlayed,
    Event,
    Report,
    Transferred,
)
from warlog_games.conquest.fog_mods import FogLevel
from warlog_games.conquest.game import Game
from warlog_games.conquest.hands import hand_of
from warlog_games.conquest.income import income
from warlog_games.conquest.limits import MOST_VACATIONS
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.orders import CustomPlay
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.sight import Detail, includes
from warlog_games.conquest.state import ActiveCard, Player
from warlog_games.conquest.views import FogNote, HandView, PlayerView, TerritoryView, View


def hides_nothing(settings: Settings) -> bool:
    hides_cards = bool(settings.cards.in_game()) and (
        settings.hide_hands or settings.hide_card_plays
    )
    return settings.fog == "none" and not hides_cards and not settings.manual_picks


def view(game: Game, viewer: Viewer) -> View:
    state, sight = game.state, game.sight
    knows_order = viewer.sees_all or game.settings.fog == "none"
    territories = _territories(game, viewer)
    return View(
        round=state.round,
        phase=game.stage,
        seat=viewer.seat,
        territories=territories,
        players=tuple(_player(game, player, viewer) for player in state.players),
        pickable=tuple(state.pickable),
        wastelands=tuple(state.wastelands),
        active_cards=tuple(
            _active_card(game, card, viewer)
            for card in state.active_cards
            if includes(sight.of_play(card.seat, card.play), viewer)
        ),
        move_order=tuple(state.move_order) if knows_order and state.move_order else None,
        ending=state.ending,
        fog_notes=_fog_notes(game, viewer, territories),
    )


def report(events: Sequence[Event], viewer: Viewer) -> list[Report]:
    if viewer.sees_all:
        return [event.report for event in events]
    bit = 1 << (viewer.seat or 0)
    return [
        _as_seen(event, bit)
        if (event.source_hidden_from | event.target_hidden_from | event.payload_hidden_from) & bit
        else event.report
        for event in events
        if event.seen_by & bit
    ]


def _as_seen(event: Event, bit: int) -> Report:
    told = event.report
    if isinstance(told, Attacked | Transferred):
        if event.source_hidden_from & bit:
            return replace(told, source=None)
        if event.target_hidden_from & bit:
            return _departure(told)
    elif event.payload_hidden_from & bit:
        assert isinstance(told, CardPlayed | CardExpired)
        assert isinstance(told.play, CustomPlay)
        return replace(told, play=replace(told.play, payload=""))
    return told


def _departure(move: Attacked | Transferred) -> ArmiesLeft:
    assert move.source is not None
    if isinstance(move, Attacked) and not move.captured:
        sent = {unit.id for unit in move.units}
        wounds = tuple(wound for wound in move.wounds if wound[0] in sent)
        killed = move.attackers_killed, False, move.attacking_units_killed
        return ArmiesLeft(move.seat, move.source, *killed, wounds)
    return ArmiesLeft(move.seat, move.source, move.armies, move.commander, move.units)


def _active_card(game: Game, card: ActiveCard, viewer: Viewer) -> ActiveCard:
    if isinstance(card.play, CustomPlay) and not includes(game.side_audience(card.seat), viewer):
        return replace(card, play=replace(card.play, payload=""))
    return card


def _fog_notes(game: Game, viewer: Viewer, lands: Sequence[TerritoryView]) -> tuple[FogNote, ...]:
    if viewer.sees_all or not any(fog.message for fog in game.state.fog_mods.values()):
        return ()
    noted: dict[tuple[str, FogLevel], list[TerritoryId]] = {}
    for land in lands:
        seen = Detail((land.owner is not None) + (land.armies is not None))
        if (fog := game.sight.fog_felt(land.id, viewer, seen)) and fog.message:
            noted.setdefault((fog.message, fog.level), []).append(land.id)
    return tuple(FogNote(*why, tuple(ids)) for why, ids in noted.items())


def _territories(game: Game, viewer: Viewer) -> tuple[TerritoryView, ...]:
    state, ids = game.state, game.atlas.ids
    details, everything = game.sight.of_board(viewer, game.stage == "picks"), Detail.ALL
    commanders = {player.commander for player in state.players}
    owners, armies, cities = state.owners, state.armies, state.cities or [0] * len(ids)
    lands = list(game.atlas.fogged)
    for place in compress(range(len(ids)), details):
        land = ids[place]
        lands[place] = (
            TerritoryView(land, owners[place], armies[place], land in commanders, cities[place])
            if details[place] is everything
            else TerritoryView(land, owners[place], None, None, None)
        )
    for land in state.units.keys() | state.structures.keys():
        place = game.atlas.place[land]
        if lands[place].armies is not None:
            extras = {"units": game.units(land), "structures": game.structures(land)}
            lands[place] = replace(lands[place], **extras)
    return tuple(lands)


def _player(game: Game, player: Player, viewer: Viewer) -> PlayerView:
    settings, seat = game.settings, player.seat
    is_ally = includes(game.side_audience(seat), viewer)
    has_income = game.stage == "orders" and player.status == "playing"
    # Without fog, an income could still give away a hidden Sanctions card.
    hides_sanctions = settings.cards.sanctions is not None and settings.hide_card_plays
    sees_gold = includes(game.sight.of_wealth(seat), viewer)
    sees_income = sees_gold and (is_ally or not hides_sanctions)
    hand, accepted = hand_of(game, seat), player.surrender_accepted_by
    return PlayerView(
        seat=seat,
        team=game.sides.team.get(seat),
        status=player.status,
        ai=player.ai,
        income=income(game, seat).total if has_income and sees_income else None,
        gold=player.gold if settings.commerce and sees_gold else None,
        hand=(
            HandView(tuple(hand.cards), dict(sorted(hand.pieces.items())))
            if is_ally or not settings.hide_hands
            else None
        ),
        surrender_accepted_by=None if accepted is None else tuple(accepted),
        votes_to_end=player.votes_to_end,
        bank_ms=player.bank_ms,
        bootable_after_ms=limit_ms(player, settings.direct_boot_seconds),
        vacation_ends_at_ms=player.vacation.ends_at_ms if player.vacation else None,
        vacations_left=MOST_VACATIONS - player.vacations_taken if allows_vacations(settings) else 0,
        returns_from_ai_left=0 if player.bot else settings.returns_from_ai - player.returns_from_ai,
        income_changes=tuple(player.income_changes) if includes(1 << seat, viewer) else (),
    )
