from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter, validators
from msgspec import DecodeError

from warlog.remote import LOCAL_URL, TokenOption, UrlOption, with_client
from warlog.terminal import CommandError, say, say_json
from warlog.trial.folder import files_of
from warlog_client import Client, GameSummary
from warlog_events.record import decode
from warlog_streams.ids import checked_game_id

_Turn = Annotated[int, Parameter(validator=validators.Number(gte=1))]


def fork(
    game: str,
    /,
    *,
    turn: _Turn | None = None,
    mod: tuple[str, ...] = (),
    mod_settings: tuple[str, ...] = (),
    drop_mod: tuple[str, ...] = (),
    settings: str = "{}",
    bot: tuple[int, ...] = (),
    seat: int | None = None,
    start: bool = False,
    title: str = "",
    private: bool = False,
    url: UrlOption = LOCAL_URL,
    token: TokenOption = "",
    json: bool = False,
) -> None:
    """Create an unrated game that plays a turn of another again, with dice of its own.

    Parameters
    ----------
    game
        The id of the game to fork.
    turn
        The turn to play again. The default is the open turn, or a finished game's last.
    mod
        An installed mod's name, or NAME=PATH for a Lua mod's folder or zip. It replaces the game's
        mod of that name and keeps its settings and data, or else runs last. Repeatable.
    mod_settings
        NAME=JSON, laid over that mod's settings. Repeatable.
    drop_mod
        The name of a mod to leave out. Repeatable.
    settings
        A JSON object of changes, in a game type whose settings may change during a game.
    bot
        A seat for a bot. Repeatable.
    seat
        A seat to take yourself.
    start
        Start at once. Every seat must then be yours or a bot's.
    title
        The fork's title.
    private
        Keep it to those whom you invite, as a fork of a private game or of secrets always is.
    json
        Print the new game's summary as one JSON object.
    """
    checked_game_id(game)
    changes = _object(settings, "--settings")
    retuned = [_named_object(each) for each in mod_settings]

    async def create(client: Client) -> GameSummary:
        mods = None
        if mod or retuned or drop_mod:
            mods = await _mods(client, await client.game(game), mod, retuned, drop_mod)
        answer = await client.fork(
            game, turn, mods=mods, settings=changes, bots=bot, title=title, private=private
        )
        made = answer.game
        if not json:
            say(f"Created the fork {made}")
        if seat is not None:
            await client.join(made, seat)
        if start:
            await client.start(made)
        return await client.game(made)

    summary = with_client(url, token, create)
    if json:
        say_json(summary)
    elif origin := summary.forked_from:
        kind = "private and unrated" if summary.private else "unrated"
        say(f"  its turn 1 is turn {origin.turn} of {origin.game}, with new dice; it is {kind}")
        if summary.status == "lobby":
            say("  you are its host: start it once each seat that was played is taken")


async def _mods(
    client: Client,
    parent: GameSummary,
    added: Sequence[str],
    retuned: Sequence[tuple[str, dict[str, Any]]],
    dropped: Sequence[str],
) -> list[dict[str, Any]]:
    mods: dict[str, dict[str, Any]] = {
        each.name: {"name": each.name, "settings": each.settings or {}, "package": each.package}
        for each in parent.mods
    }
    for name, _, path in (each.partition("=") for each in added):
        uploaded = await client.upload_mod(parent.game_type, files_of(Path(path))) if path else None
        kept = mods.setdefault(name, {"name": name, "settings": {}})
        kept["package"] = uploaded.package if uploaded else None
    for name in (*dropped, *(name for name, _ in retuned)):
        if name not in mods:
            raise CommandError(f"there is no mod {name!r}; there is: {', '.join(mods) or 'none'}")
    for name, typed in retuned:
        mods[name]["settings"] |= typed
    return [each for name, each in mods.items() if name not in dropped]


def _named_object(argument: str) -> tuple[str, dict[str, Any]]:
    name, _, text = argument.partition("=")
    return name, _object(text, "--mod-settings, after NAME=,")


def _object(text: str, what: str) -> dict[str, Any]:
    try:
        return decode(text.encode(errors="replace"), dict[str, Any])
    except DecodeError as error:
        raise CommandError(f"{what} takes a JSON object: {error}", status=2) from None
