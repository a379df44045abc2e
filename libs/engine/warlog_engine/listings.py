"""What the lists of games say of one game, and on which of them it stands."""

from warlog_engine import clock, seating
from warlog_engine.game import Game
from warlog_engine.lobby import is_bot
from warlog_engine.offices import sees_question, viewer_of
from warlog_engine.told_lobby import GameCard, PublicList, Shelf
from warlog_engine.views import holder_of, status_of
from warlog_events.record import Record


class Listing(Record):
    card: GameCard
    public: PublicList | None
    shelves: dict[str, Shelf]
    """Where each account finds the game."""
    waits_for: tuple[str, ...]
    """Accounts. Only each of them may know, since a judge's question can be a secret."""


def listing_of(game: Game) -> Listing:
    shelves = {
        account: shelf for account in seating.members(game) if (shelf := _shelf(game, account))
    }
    return Listing(card_of(game), _public_list(game), shelves, _waits_for(game))


def card_of(game: Game) -> GameCard:
    terms = game.terms
    return GameCard(
        id=game.id,
        game_type=terms.game_type,
        title=terms.title,
        status=status_of(game),
        turn=game.turn.number,
        round=game.prompt.round if game.prompt else None,
        host=game.created.host,
        seats=terms.seats,
        free_seats=len(seating.free_seats(game)) if game.takes_joins else 0,
        players=[holder_of(game, seat) for seat in sorted(game.accounts)],
        map=None if terms.has_private_map and not game.finished else terms.map,
        mods=[pin.name for pin in terms.mods],
        private=terms.private,
        rated=game.is_rated,
        awaited=[due.seat for due in clock.outstanding(game)],
        deadline_ms=None if clock.is_ready(game) else clock.turn_deadline_ms(game),
    )


def _public_list(game: Game) -> PublicList | None:
    if game.terms.private or game.lobby.cancelled:
        return None
    if game.takes_joins and seating.free_seats(game):
        return "open"
    if game.in_lobby:
        return None
    return "finished" if game.finished else "playing"


def _shelf(game: Game, account: str) -> Shelf | None:
    if is_bot(account):
        return None
    is_over = game.finished or game.lobby.cancelled
    is_asked = account in game.court.offers.values() or (
        account in game.lobby.invited and game.takes_joins
    )
    if account == game.created.host or game.seat_of(account) or account in game.court.judges:
        return "finished" if is_over else "active"
    return "invited" if is_asked and not is_over else None


def _waits_for(game: Game) -> tuple[str, ...]:
    if game.finished or game.lobby.cancelled:
        return ()
    if game.paused or (game.in_lobby and len(game.accounts) == game.terms.seats):
        return (game.created.host,)
    owing = () if game.in_recess else clock.outstanding(game)
    players = {
        game.accounts[due.seat] for due in owing if not due.bot and due.seat in game.accounts
    }
    judges = {
        judge
        for question in game.court.questions
        for judge, office in game.court.judges.items()
        if office in question.offices
        and all(ballot.judge != judge for ballot in question.ballots)
        and sees_question(game, viewer_of(game, judge), question)
    }
    return tuple(sorted(players | judges))
