import re
from pathlib import Path

import msgspec
from msgspec.structs import asdict

from warlog.files import MAX_LOG_BYTES, read_file
from warlog.terminal import CommandError, counted, say, say_json
from warlog_engine import verify as checking
from warlog_engine.audit.replays import verification_of
from warlog_engine.catalog import Catalog
from warlog_engine.told_audit import LogFault
from warlog_events.chain import Receipt
from warlog_events.export import LogError
from warlog_events.record import decode
from warlog_events.text import read_text
from warlog_games.conquest.warzone.draws import WarzoneDraws
from warlog_mods.audit import rerun_in
from warlog_mods.worker import Worker

_PUBLIC_KEY = re.compile(r"\b[0-9a-fA-F]{64}\b")
_MOD_LIMIT_S = 60
"""Well above a server's, since the auditor's machine may be slower."""
_STEP_LIMIT_S = 600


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
        with Worker(_MOD_LIMIT_S, _STEP_LIMIT_S) as worker:
            verified = checking.verify(
                data,
                _catalog() if deep else None,
                deep=deep,
                trusted_keys=keys,
                receipts=receipts,
                rerun=rerun_in(worker),
            )
    except (LogError, CommandError) as error:
        if not json:
            raise (
                CommandError(f"{file}: {error}") if isinstance(error, LogError) else error
            ) from None
        say_json({"file": str(file), "ok": False, "error": _fault_of(error)})
        return 1
    if json:
        say_json({"file": str(file), "ok": True, **asdict(verification_of(verified, bool(keys)))})
    else:
        say(f"{file}: {describe_result(verified, bool(keys))}")
    return 0


def _catalog() -> Catalog:
    """Imported games may hold a mod that has no entry point, since no host should pick it."""
    return Catalog(mods=[*Catalog().mods, WarzoneDraws])


def describe_result(verified: checking.Verified, keys_are_trusted: bool) -> str:
    result = verification_of(verified, keys_are_trusted)
    verdict = "self-consistent" if result.trust == "self-consistent" else "verified"
    extent = "finished" if result.finished else "still running"
    size = f"{counted(result.records, 'record')}, {counted(result.turns, 'turn')}"
    lines = [f"{verdict}: game {result.game}, {size}, {extent}"]
    if keys_are_trusted:
        lines.append("every signature is by a trusted key")
    elif result.receipts:
        lines.append("every signature is by the key of a receipt")
    else:
        lines.append(f"signed by {', '.join(result.signers)}; pass --key if you trust that")
    if result.receipts:
        lines.append(f"{counted(result.receipts, 'receipt')} found in the log")
    if result.mods:
        lines.append(f"played with the mods {', '.join(result.mods)}")
    if result.transcripts_rerun:
        lines.append(f"the mods gave the same {counted(result.transcripts_rerun, 'transcript')}")
    return "\n  ".join([*lines, *(f"note: {note}" for note in result.notes)])


def _fault_of(error: Exception) -> LogFault:
    if isinstance(error, LogError):
        return LogFault(error.line, error.record, error.cause)
    return LogFault(None, None, str(error))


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
