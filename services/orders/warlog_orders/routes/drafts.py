"""Routes for orders that a player has saved but not committed. They stay out of the log."""

from litestar import delete, get, put

from warlog_engine.admission import check_turn, own_seat
from warlog_engine.seat_orders import awaited, read_note
from warlog_engine.shaping import check_draft
from warlog_engine.told_lobby import SavedDraft
from warlog_events.refusal import RefusalError
from warlog_orders.gateway import CallerArg, GatewayArg, TurnArg
from warlog_orders.lobby_bodies import NewDraft
from warlog_streams.belongings import draft_keys
from warlog_streams.connection import MAX_MESSAGE_BYTES
from warlog_streams.ids import checked_game_id
from warlog_streams.running import now_ms

_DRAFT = "/games/{game:str}/turns/{turn:int}/draft"


@put(_DRAFT, request_max_body_size=MAX_MESSAGE_BYTES)
async def save_draft(
    gateway: GatewayArg, caller: CallerArg, game: str, turn: TurnArg, data: NewDraft
) -> SavedDraft:
    """Save `orders` or a note's `text`. By default they are committed if the seat would be late."""
    played, book = await gateway.load(game)
    seat = own_seat(played, caller.account)
    awaited(played, seat)
    check_turn(played, turn)
    if data.orders is not None and data.text is None:
        check_draft(book.game_type, data.orders)
    elif data.text is not None and data.orders is None:
        # Faults may stay in a draft. This refuses it only if the game type takes no notes.
        read_note(book, played, seat, "")
    else:
        raise RefusalError("invalid_request", "Send either `orders` or `text`.")
    draft = SavedDraft(turn, data.orders, data.text, data.at_deadline, now_ms())
    await gateway.belongings.drafts.put(draft_keys(caller.account, game), draft)
    return draft


@get(_DRAFT)
async def get_draft(gateway: GatewayArg, caller: CallerArg, game: str, turn: TurnArg) -> SavedDraft:
    """The caller's draft. It stays after its turn, until they save another."""
    draft = await gateway.belongings.drafts.get(draft_keys(caller.account, checked_game_id(game)))
    if draft is None or draft.turn != turn:
        raise RefusalError("unknown_draft", f"You have no draft for turn {turn}.")
    return draft


@delete(_DRAFT)
async def delete_draft(gateway: GatewayArg, caller: CallerArg, game: str, turn: TurnArg) -> None:
    """Delete the caller's draft for the turn, if there is one."""
    drafts, key = gateway.belongings.drafts, draft_keys(caller.account, checked_game_id(game))
    if (draft := await drafts.get(key)) is not None and draft.turn == turn:
        await drafts.remove(key)


ROUTES = [save_draft, get_draft, delete_draft]
