"""The third answer of `verify`: the log is sound, and a restore has lost what a receipt is for."""

from pathlib import Path

from warlog.terminal import say, say_json
from warlog_engine.receipts import LostReceiptError
from warlog_engine.told_audit import LogFault

LOST_IN_A_RESTORE = 3


def report_lost(file: Path, error: LostReceiptError, json: bool) -> int:
    if json:
        notice = LogFault(error.line, error.record, error.cause)
        say_json({"file": str(file), "ok": False, "lost_in_restore": True, "error": notice})
    else:
        say(f"{file}: lost in a restore: {error}")
    return LOST_IN_A_RESTORE
