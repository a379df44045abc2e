"""A game as one viewer may see it. Nothing leaves the services except through here and `feed`."""

from warlog_engine import clock
from warlog_engine.dockets import questions_for
from warlog_engine.game import Game
from warlog_engine.game_type import Viewer
from warlog_engine.lobby import is_bot
from warlog_engine.offices import viewer_of as viewer_of
from warlog_engine.rulebook import Rulebook
from warlog_engine.told import (
    AwaitedSeat,
    GameSummary,
    GameView,
    Invitation,
    Judge,
    ModInGame,
    ModView,
    SeatHolder,
    Standings,
    Status,
)
from warlog_events.inputs import ModData
from warlog_events.record import NULL, Seat, decode, encode


def status_of(game: Game) -> Status:
    if game.finished:
        return "finished"
    if game.lobby.cancelled:
        return "cancelled"
    if game.paused or game.in_recess:
        return "paused"
    return "lobby" if game.in_lobby else "playing"


def summary_of(game: Game) -> GameSummary:
    terms, created = game.terms, game.created
    return GameSummary(
        id=game.id,
        game_type=terms.game_type,
        rules_version=terms.rules_version,
        status=status_of(game),
        turn=game.turn.number,
        host=created.host,
        seats=[holder_of(game, seat) for seat in range(1, terms.seats + 1)],
        map=None if terms.has_private_map and not game.finished else terms.map,
        settings=decode(game.settings, object),
        mods=[
            ModInGame(pin.name, pin.version, decode(pin.settings, object), pin.package)
            for pin in terms.mods
        ],
        on_mod_failure=terms.on_mod_failure,
        seed_hash=created.seed_hash,
        seed_was_chosen=created.seed_was_chosen,
        seed=game.seed,
        offices=list(terms.offices),
        judges=[Judge(*held) for held in sorted(game.court.judges.items())],
        takes_late_joins=terms.takes_late_joins,
        title=terms.title,
        private=terms.private,
        rated=game.is_rated,
        forked_from=terms.forked_from,
        invitations=[Invitation(*each) for each in sorted(game.lobby.invited.items())],
    )


def holder_of(game: Game, seat: Seat) -> SeatHolder:
    account, team = game.accounts.get(seat), game.terms.teams.get(seat)
    return SeatHolder(seat, account, game.court.offers.get(seat), team, is_bot(account))


def view_of(book: Rulebook, game: Game, viewer: Viewer) -> GameView:
    prompt, commitments = game.prompt, game.turn.commitments
    own = commitments.get(viewer.seat) if viewer.seat else None
    awaited = [
        AwaitedSeat(
            due.seat,
            due.seat in commitments,
            due.bot,
            clock.on_the_clock(game, clock.limit_of(game, due)),
        )
        for due in (prompt.awaited if prompt else ())
    ]
    return GameView(
        game=game.id,
        seat=viewer.seat,
        status=status_of(game),
        turn=game.turn.number,
        round=prompt.round if prompt else None,
        phase=prompt.phase if prompt else None,
        awaited=awaited,
        deadline_ms=None if clock.is_ready(game) else clock.turn_deadline_ms(game),
        key_hash=game.turn.key_hash,
        state=None if game.in_lobby else book.rules(game).view(book.state_to_read(game), viewer),
        orders=book.orders(own.orders) if own else None,
        mods={pin.name: _mod_view(game.mod_data.get(pin.name), viewer) for pin in game.terms.mods},
        office=viewer.office,
        questions=questions_for(book, game, viewer),
        live=game.live,
    )


def map_of(book: Rulebook, game: Game, viewer: Viewer) -> bytes:
    if viewer.sees_all or not game.terms.has_private_map:
        return book.stored_map
    return encode(book.rules(game).map_view(None if game.in_lobby else book.state(game), viewer))


def standings_of(book: Rulebook, game: Game, viewer: Viewer) -> Standings:
    rows = [] if game.in_lobby else book.rules(game).standings(book.state(game), viewer)
    return Standings(game.id, status_of(game), game.turn.number, list(rows))


def is_open_to_all(book: Rulebook, game: Game) -> bool:
    """Whether the log holds no secret. Any mod might keep one."""
    may_hold_secrets = game.terms.mods or game.terms.has_private_map
    return game.finished or (not may_hold_secrets and book.rules(game).hides_nothing())


def _mod_view(data: ModData | None, viewer: Viewer) -> ModView:
    data = data or ModData()
    own = data.seats.get(viewer.seat, NULL) if viewer.seat else data.spectators
    return ModView(decode(data.public, object) or {}, decode(own, object) or {})
