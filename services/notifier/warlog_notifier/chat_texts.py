"""Notifications are stored without chat's text, so that erasing a message leaves no copy."""

from msgspec.structs import replace

from warlog_engine.told_notifications import ChatReceived, Notification
from warlog_streams.chat_room import Said
from warlog_streams.chat_rooms import ChatRooms


async def with_text(
    rooms: ChatRooms, stored: Notification, reader: str | None
) -> Notification | None:
    """None if the message has been erased since, or its author muted."""
    if not isinstance(stored, ChatReceived):
        return stored
    room = await rooms.current(stored.game)
    match room.message(stored.message_id, reader):
        case (_, Said() as said) if said.by not in room.muted_by(reader):
            return replace(stored, text=said.text)
    return None
