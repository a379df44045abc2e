import sys
from pathlib import Path

from msgspec.structs import asdict

from warlog.commands.verify import describe_result
from warlog.files import write_file
from warlog.past_games import blaming
from warlog.remote import LOCAL_URL, TokenOption, UrlOption, with_client
from warlog.terminal import CommandError, say, say_json
from warlog_client import Client
from warlog_engine.audit.replays import verification_of
from warlog_engine.verify import verify
from warlog_streams.ids import checked_game_id


def export(
    game: str,
    /,
    *,
    out: Path | None = None,
    stdout: bool = False,
    url: UrlOption = LOCAL_URL,
    token: TokenOption = "",
    json: bool = False,
) -> None:
    """Download a game's log, and verify it against the keys that the gateway publishes.

    Parameters
    ----------
    game
        The game's id.
    out
        The file to write. The default is the id with `.jsonl`. It is kept even if it is wrong.
    stdout
        Write the log to standard output, and nothing else.
    json
        Print the result as one JSON object.
    """
    if stdout and (out or json):
        raise CommandError("--stdout goes with neither --out nor --json", status=2)
    file = out or Path(f"{checked_game_id(game)}.jsonl")

    async def download(client: Client) -> tuple[bytes, list[str]]:
        return await client.export(checked_game_id(game)), await client.public_keys()

    data, keys = with_client(url, token, download)
    if stdout:
        sys.stdout.buffer.write(data)
    else:
        write_file(file, data)
    with blaming(file):
        verified = verify(data, trusted_keys=keys)
    if json:
        say_json({"file": str(file), "ok": True, **asdict(verification_of(verified, bool(keys)))})
    elif not stdout:
        say(f"{file}: {describe_result(verified, bool(keys))}")
