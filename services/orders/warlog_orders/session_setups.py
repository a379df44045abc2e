"""What a new mod session is about: an uploaded mod's settings form, or a mod of a game."""

import re
import secrets

from warlog_engine.seating import check_may_watch
from warlog_events.record import digest
from warlog_events.refusal import RefusalError
from warlog_orders.bodies import NewFormSession, NewGameSession
from warlog_orders.gateway import Gateway
from warlog_streams.ids import checked_game_id
from warlog_streams.mod_sessions import Setup


async def setup_of(
    gateway: Gateway, account: str, key: str, asked: NewFormSession | NewGameSession
) -> Setup:
    """The id is derived, so that a retried request finds its session."""
    session_id = digest(f"mod session\n{account}\n{key}".encode())[:32]
    dice_key = secrets.token_hex(32)
    if isinstance(asked, NewFormSession):
        game_type = gateway.store.catalog.newest_game_type(asked.game_type)
        await gateway.packages.find(game_type, asked.package)
        about = (game_type.name, game_type.version, asked.package, asked.mod)
        return Setup(session_id, account, *about, dice_key, settings=asked.settings)
    game = await gateway.store.existing(checked_game_id(asked.game))
    check_may_watch(game, account)
    terms = game.terms
    packages = {pin.name: pin.package for pin in terms.mods if pin.package}
    if asked.mod not in packages:
        uploaded = ", ".join(packages) or "none"
        detail = f"The game has no uploaded mod {asked.mod!r}. It has: {uploaded}."
        raise RefusalError("unknown_mod", detail)
    about = (terms.game_type, terms.rules_version, packages[asked.mod], asked.mod)
    return Setup(session_id, account, *about, dice_key, game.id, terms.map)


def checked_session_id(text: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{32}", text):
        raise RefusalError("invalid_id", "A mod session's id is 32 lower-case hexadecimal digits.")
    return text
