import re
from pathlib import Path
from typing import Any

import msgspec

from warlog.files import MAX_LOG_BYTES, read_file
from warlog.terminal import CommandError, counted, say, say_json
from warlog_engine import verify as checking
from warlog_engine.catalog import Catalog
from warlog_events.chain import Receipt
from warlog_events.export import LogError
from warlog_events.record import decode
from warlog_events.text import read_text
from warlog_games.conquest.warzone.draws import WarzoneDraws

_PUBLIC_KEY = re.compile(r"\b[0-9a-fA-F]{64}\b")


def verify(
    file: Path,
    /,
    *,
    deep: bool = False,
    receipt: tuple[Path, ...] = (),
    key: tuple[str, ...] = (),
    json: bool = False,
) -> int:
    """Fold a log's inputs again, and check every outcome, die, link and signature.

    Parameters
    ----------
    file
        A game's export.
    deep
        Also run the mods again, and compare what they do with their transcripts.
    receipt
        A file with a receipt that a player kept, or the whole answer that carried it. Repeatable.
    key
        A public key that you trust, or a file of them, as from `/v1/keys`. Repeatable.
    json
        Print the result as one JSON object.
    """
    try:
        keys = [found for each in key for found in _keys_in(each)]
        receipts = [found for path in receipt for found in _receipts_in(path)]
        data = read_file(file, MAX_LOG_BYTES)
        verified = checking.verify(
            data, _catalog() if deep else None, deep=deep, trusted_keys=keys, receipts=receipts
        )
    except (LogError, CommandError) as error:
        if not json:
            raise (
                CommandError(f"{file}: {error}") if isinstance(error, LogError) else error
            ) from None
        say_json({"file": str(file), "ok": False, "error": _error_fields(error)})
        return 1
    if json:
        say_json({"file": str(file), "ok": True, **_result_fields(verified, bool(keys))})
    else:
        say(f"{file}: {describe_result(verified, bool(keys))}")
    return 0


def _catalog() -> Catalog:
    """Imported games may hold a mod that has no entry point, since no host should pick it."""
    return Catalog(mods=[*Catalog().mods, WarzoneDraws])


def describe_result(verified: checking.Verified, keys_are_trusted: bool) -> str:
    game = verified.game
    trust = _trust(verified, keys_are_trusted)
    verdict = "self-consistent" if trust == "self-consistent" else "verified"
    extent = "finished" if game.finished else "still running"
    size = f"{counted(len(verified.outcomes), 'record')}, {counted(_turns(verified), 'turn')}"
    lines = [f"{verdict}: game {game.id}, {size}, {extent}"]
    if keys_are_trusted:
        lines.append("every signature is by a trusted key")
    elif verified.receipts_matched:
        lines.append("every signature is by the key of a receipt")
    else:
        lines.append(f"signed by {', '.join(verified.signers)}; pass --key if you trust that")
    if verified.receipts_matched:
        lines.append(f"{counted(verified.receipts_matched, 'receipt')} found in the log")
    if mods := _mods(verified):
        lines.append(f"played with the mods {', '.join(mods)}")
    if verified.transcripts_rerun:
        lines.append(f"the mods gave the same {counted(verified.transcripts_rerun, 'transcript')}")
    return "\n  ".join([*lines, *(f"note: {note}" for note in _notes(verified))])


def _trust(verified: checking.Verified, keys_are_trusted: bool) -> str:
    if keys_are_trusted:
        return "trusted-key"
    return "receipt" if verified.receipts_matched else "self-consistent"


def _turns(verified: checking.Verified) -> int:
    return max(0, verified.game.last_resolved_turn)


def _mods(verified: checking.Verified) -> list[str]:
    return [pin.name for pin in verified.game.terms.mods]


def _notes(verified: checking.Verified) -> list[str]:
    chosen = verified.game.created.seed_was_chosen
    return [*(["the host chose the seed, so knew the dice"] if chosen else []), *verified.notes]


def _result_fields(verified: checking.Verified, keys_are_trusted: bool) -> dict[str, Any]:
    return {
        "game": verified.game.id,
        "trust": _trust(verified, keys_are_trusted),
        "records": len(verified.outcomes),
        "turns": _turns(verified),
        "finished": verified.game.finished,
        "mods": _mods(verified),
        "signers": verified.signers,
        "receipts": verified.receipts_matched,
        "transcripts_rerun": verified.transcripts_rerun,
        "notes": _notes(verified),
    }


def _error_fields(error: Exception) -> dict[str, Any]:
    if isinstance(error, LogError):
        return {"line": error.line, "record": error.record, "cause": error.cause}
    return {"line": None, "record": None, "cause": str(error)}


def _keys_in(argument: str) -> list[str]:
    is_key = _PUBLIC_KEY.fullmatch(argument.strip())
    if not is_key and not Path(argument).exists():
        raise CommandError(f"--key {argument}: is neither 64 hexadecimal digits nor a file")
    text = argument if is_key else read_text(read_file(Path(argument)))
    if not (keys := _PUBLIC_KEY.findall(text)):
        raise CommandError(f"{argument}: holds no public key of 64 hexadecimal digits")
    return [key.lower() for key in keys]


def _receipts_in(path: Path) -> list[Receipt]:
    """One JSON value, an array of them, or one a line."""
    text = read_text(read_file(path)).encode()
    try:
        try:
            whole = decode(text, object)
            values = whole if isinstance(whole, list) else [whole]
        except msgspec.DecodeError:
            values = [decode(line, object) for line in text.splitlines() if line.strip()]
        bare = [each.get("receipt", each) if isinstance(each, dict) else each for each in values]
        receipts = [msgspec.convert(each, Receipt) for each in bare]
    except msgspec.DecodeError as error:
        raise CommandError(f"{path}: is not a receipt: {error}") from None
    if not receipts:
        raise CommandError(f"{path}: holds no receipt")
    return receipts
