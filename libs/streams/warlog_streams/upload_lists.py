"""Which mods each account has uploaded lately. The files themselves are blobs."""

from warlog_engine.told import UploadedMod
from warlog_events.record import decode, digest, encode
from warlog_streams.connection import Connection
from warlog_streams.layout import MOD_UPLOADS

MAX_LISTED = 200


async def note_upload(
    connection: Connection, game_type: str, account: str, upload: UploadedMod
) -> None:
    await connection.js.publish(_subject(game_type, account, upload.package), encode(upload))
    await connection.keep_latest(MOD_UPLOADS, _subject(game_type, account, "*"), MAX_LISTED)


async def uploads_of(connection: Connection, game_type: str, account: str) -> list[UploadedMod]:
    """The newest first."""
    subjects, after = _subject(game_type, account, "*"), 0
    uploads = []
    while found := await connection.next(f"KV_{MOD_UPLOADS}", subjects, after):
        uploads.append(decode(found.data, UploadedMod))
        after = found.place
    return uploads[::-1]


def _subject(game_type: str, account: str, package: str) -> str:
    # A third party's game type may have any name.
    return f"$KV.{MOD_UPLOADS}.{digest(game_type.encode())[:16]}.{account}.{package}"
