"""The notifiers' queue of work: posts to webhooks, now or later, and reminders."""

from warlog_engine.told_webhooks import WebhookNews
from warlog_events.record import Record, encode
from warlog_streams.connection import Connection
from warlog_streams.follow_ups import schedule_headers
from warlog_streams.game_lists import MOST_LOOKED_AT, GameLists
from warlog_streams.running import CLOCK
from warlog_streams.webhooks import Owner


class Post(Record):
    owner: Owner
    webhook: str
    news: WebhookNews
    attempt: int = 1


async def queue_post(connection: Connection, post: Post) -> None:
    headers = {"Nats-Msg-Id": f"{post.webhook}:{post.news.id}"}
    await connection.js.publish(f"d.post.{post.webhook}", encode(post), headers=headers)


async def queue_post_at(connection: Connection, post: Post, due_ms: int) -> None:
    headers = schedule_headers(due_ms, f"d.post.{post.webhook}")
    subject = f"d.later.{post.webhook}.{post.news.id}"
    await connection.js.publish(subject, encode(post), headers=headers)


async def set_reminder(connection: Connection, game_id: str, due_ms: int) -> None:
    """Each time has a schedule of its own, which setting it again replaces."""
    subject, ahead_ms = f"d.later.{game_id}.{due_ms}", None
    # A test may advance the clock while the reminder is on its way.
    while ahead_ms != CLOCK.ahead_ms:
        ahead_ms, headers = CLOCK.ahead_ms, schedule_headers(due_ms, f"d.remind.{game_id}")
        await connection.js.publish(subject, encode(due_ms), headers=headers)


async def have_reminders_set(connection: Connection, listener: Owner) -> None:
    """For turns that opened before anybody listened. A reminder that is not due sets the others."""
    game_ids = [listener.id]
    if listener.kind == "account":
        page = await GameLists(connection).own(listener.id, "active", None, None, MOST_LOOKED_AT)
        game_ids = [card.id for card in page.games]
    for game_id in game_ids:
        await connection.js.publish(f"d.remind.{game_id}", encode(0))
