import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from cyclopts import Parameter, validators
from msgspec.structs import asdict

from warlog.cores import on_all_cores
from warlog.files import MAX_LOG_BYTES, read_file
from warlog.terminal import CommandError, complain, counted, say, say_json
from warlog_engine import verify as checking
from warlog_engine.audit.replays import verification_of
from warlog_engine.catalog import Catalog
from warlog_engine.receipts import LostReceiptError
from warlog_engine.told_audit import LogFault
from warlog_events.chain import Receipt
from warlog_events.export import LogError, read_export
from warlog_events.record import decode
from warlog_events.text import read_text
from warlog_games.conquest.warzone.draws import WarzoneDraws
from warlog_mods.audit import rerun_in
from warlog_mods.worker import Worker

_PUBLIC_KEY = re.compile(r"\b[0-9a-fA-F]{64}\b")
MOD_LIMIT_S = 60
"""Well above a server's, since the auditor's machine may be slower."""
STEP_LIMIT_S = 600
LOST_IN_A_RESTORE = 3
"""The exit status for a sound log, of which a restore has lost what a receipt is for."""


def verify(
    paths: Annotated[list[Path], Parameter(name="PATH")],
    /,
    *,
    deep: bool = False,
    receipt: tuple[Path, ...] = (),
    key: tuple[str, ...] = (),
    jobs: Annotated[int | None, Parameter(validator=validators.Number(gte=1, lte=1024))] = None,
    json: bool = False,
) -> int:
    """Fold a log's inputs again, and check every outcome, die, link and signature.

    Parameters
    ----------
    paths
        Games' exports, or folders, in which every `.jsonl` file at any depth is checked.
    deep
        Also run the mods again, and compare what they do with their transcripts.
    receipt
        A file with a receipt that a player kept, or the whole answer that carried it. Repeatable.
    key
        A public key that you trust, or a file of them, as from `/v1/keys`. Repeatable.
    jobs
        How many logs to check at once. By default, as many as there are cores.
    json
        Print one JSON object for each log.
    """
    is_one_file = len(paths) == 1 and not paths[0].is_dir()
    try:
        keys = [found for each in key for found in keys_in(each)]
        receipts = [found for path in receipt for found in _receipts_in(path)]
        files = list(dict.fromkeys(file for path in paths for file in _logs_in(path)))
    except CommandError as error:
        if not json:
            raise
        _show(_failure(paths[0], error), json)
        return 1
    check = _Check(deep, keys, receipts, picks_receipts=not is_one_file)
    games, statuses = set(), []
    for result in on_all_cores(check.run, files, jobs):
        _show(result, json)
        games.add(result.game)
        statuses.append(result.status)
    if not is_one_file:
        for game in sorted({each.game for each in receipts} - games):
            cause = f"a receipt is from the game {game}, which has no log among these"
            _show(_failure(paths[0], CommandError(cause)), json)
            statuses.append(1)
        if not json:
            say(f"{statuses.count(0)} of {counted(len(files), 'log')} passed")
    return 1 if 1 in statuses else max(statuses)


class _Result(NamedTuple):
    status: int
    fields: dict[str, Any]
    text: str
    game: str | None = None
    """The one whose receipts were picked for the log."""


@dataclass(frozen=True)
class _Check:
    deep: bool
    keys: Sequence[str]
    receipts: Sequence[Receipt]
    picks_receipts: bool
    """Whether each log answers only for the receipts of its own game."""

    def run(self, file: Path) -> _Result:
        game, receipts = None, self.receipts
        try:
            data = read_file(file, MAX_LOG_BYTES)
            if receipts and self.picks_receipts:
                game = read_export(data).game
                receipts = [each for each in receipts if each.game == game]
            verified = self._verified(data, receipts)
        except (LogError, CommandError) as error:
            return _failure(file, error)._replace(game=game)
        found = asdict(verification_of(verified, bool(self.keys)))
        text = f"{file}: {describe_result(verified, bool(self.keys))}"
        return _Result(0, {"file": _as_utf8(file), "ok": True, **found}, text, game)

    def _verified(self, data: bytes, receipts: Sequence[Receipt]) -> checking.Verified:
        with Worker(MOD_LIMIT_S, STEP_LIMIT_S) as worker:
            return checking.verify(
                data,
                audit_catalog() if self.deep else _plain_catalog(),
                deep=self.deep,
                trusted_keys=self.keys,
                receipts=receipts,
                rerun=rerun_in(worker),
            )


def _failure(file: Path, error: LogError | CommandError) -> _Result:
    fields = {"file": _as_utf8(file), "ok": False, "error": _fault_of(error)}
    if isinstance(error, LostReceiptError):
        text = f"{file}: lost in a restore: {error}"
        return _Result(LOST_IN_A_RESTORE, {**fields, "lost_in_restore": True}, text)
    return _Result(1, fields, f"{file}: {error}" if isinstance(error, LogError) else str(error))


def _show(result: _Result, as_json: bool) -> None:
    if as_json:
        say_json(result.fields)
    else:
        (complain if result.status == 1 else say)(result.text)


def _as_utf8(value: object) -> str:
    """A file's name need not be UTF-8, but JSON must."""
    return str(value).encode(errors="replace").decode()


def _logs_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if not (found := sorted(_walk(path))):
        raise CommandError(f"{path}: holds no .jsonl file")
    return found


def _walk(folder: Path) -> Iterator[Path]:
    """A folder that cannot be read is an error, since a log that is passed over seems sound."""

    def refuse(error: OSError) -> None:
        raise CommandError(f"{error.filename}: cannot be read: {error.strerror}")

    for parent, _, names in os.walk(folder, onerror=refuse):
        for name in names:
            # macOS leaves a "._" twin beside each file in an archive.
            if name.lower().endswith(".jsonl") and not name.startswith("._"):
                yield Path(parent, name)


@cache
def _plain_catalog() -> Catalog:
    return Catalog()


@cache
def audit_catalog() -> Catalog:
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
    return LogFault(None, None, _as_utf8(error))


def keys_in(argument: str) -> list[str]:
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
