"""What an outcome sets in motion: a game's timer, and a job for the mods service.

Neither write is fenced. Both only name the game, and whoever gets one looks at the log.
"""

from datetime import UTC, datetime

from warlog_streams.connection import Connection

JOB_SUBJECTS = "jobs.*"


async def set_timer(connection: Connection, game_id: str, due_ms: int) -> None:
    """Replaces the game's earlier timer."""
    due = datetime.fromtimestamp(due_ms / 1000, UTC).isoformat(timespec="milliseconds")
    headers = {"Nats-Schedule": f"@at {due}", "Nats-Schedule-Target": f"t.due.{game_id}"}
    await connection.js.publish(f"t.set.{game_id}", headers=headers)


async def post_job(connection: Connection, game_id: str) -> None:
    await connection.js.publish(f"jobs.{game_id}", game_id.encode())
