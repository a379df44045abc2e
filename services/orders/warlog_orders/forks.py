"""The creation of a game that takes up another at one of its turns."""

from typing import Annotated, Any

from msgspec import Meta, Raw
from msgspec.structs import replace

from warlog_engine.amendments import amended
from warlog_engine.forks import at_opening, check_added_mods, check_forkable, position_of
from warlog_engine.offices import check_bench
from warlog_engine.rulebook import Rulebook
from warlog_engine.sent_json import SeatNumber
from warlog_engine.terms import pinned
from warlog_events.inputs import MAX_SEATS, Create, ModPin, Origin
from warlog_events.record import decode, embed
from warlog_events.refusal import RefusalError
from warlog_orders.bodies import Account, Body, ModChoices, Name, Title
from warlog_orders.exports import grant_access
from warlog_orders.gateway import Gateway
from warlog_orders.new_games import chosen_mod
from warlog_streams.replica import Replica
from warlog_streams.store import game_of
from warlog_streams.tokens import Caller


class NewFork(Body, frozen=True):
    turn: Annotated[int, Meta(ge=1, le=999_999_999)] | None = None
    """The turn to play again. The default is the open turn, or a finished game's last."""
    mods: ModChoices | None = None
    """In place of the game's own."""
    settings: dict[str, Any] = {}
    """Changes, in a game type whose settings may change during a game."""
    judges: dict[Account, Name] = {}
    bots: Annotated[list[SeatNumber], Meta(max_length=MAX_SEATS)] = []
    title: Title = ""
    private: bool = False


async def creation_of(gateway: Gateway, caller: Caller, parent: Replica, asked: NewFork) -> Create:
    store, game = gateway.store, game_of(parent)
    turn = asked.turn or game.turn.number
    check_forkable(game, turn)
    check_bench(game.terms.offices, asked.judges)
    has_secrets = await grant_access(store, gateway.submissions, parent, caller)
    opening = await store.log.outcome_at(game.id, game.openings[turn])
    assert opening is not None, "the log never loses a record"
    then = at_opening(game, turn, opening.outcome)
    if strays := sorted(set(asked.bots) - set(then.accounts)):
        raise RefusalError("no_such_seat", f"bots: nobody had seat {strays[0]} in turn {turn}.")
    book, settings = await store.rulebook(game.terms), then.settings
    if asked.settings:
        settings = amended(book, then, settings, embed(asked.settings))
    mods = game.terms.mods
    if asked.mods is not None:
        mods = await _pins(gateway, caller.account, book, settings, asked.mods)
        check_added_mods(book.game_type.set_up_hooks, game.terms.mods, mods)
    terms = replace(
        game.terms,
        settings=settings,
        mods=mods,
        judges=asked.judges,
        title=asked.title,
        private=asked.private or game.terms.private or has_secrets,
        bots=tuple(sorted(set(asked.bots))),
        forked_from=Origin(game.id, turn, opening.sealed.link),
    )
    return Create(terms, position=embed(position_of(then, mods)))


async def _pins(
    gateway: Gateway, host: str, book: Rulebook, stored_settings: Raw, choices: ModChoices
) -> tuple[ModPin, ...]:
    settings = decode(stored_settings, book.shapes.settings)
    chosen = [await chosen_mod(gateway, host, book, settings, choice) for choice in choices]
    return pinned(book, settings, chosen)
