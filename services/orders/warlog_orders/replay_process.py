"""The process that reads one uploaded log. Standard input has a request's line, then the file."""

import resource
import signal
import sys
from contextlib import suppress

from warlog_engine.audit.replays import replay_of
from warlog_engine.told_audit import LogFault, Replay
from warlog_events.record import Record, decode, encode
from warlog_events.refusal import RefusalError

MEMORY_BYTES = 2 * 1024 * 1024 * 1024
REFUSED = 3
"""The exit status when standard output holds a code and a detail, and not a replay."""


class Wanted(Record):
    own_keys: list[str]
    viewer: str | None
    from_turn: int
    limit: int
    limit_s: float


def main() -> int:
    wanted = decode(sys.stdin.buffer.readline(), Wanted)
    # The process ends itself, so that it cannot outlive a gateway that was killed.
    signal.setitimer(signal.ITIMER_REAL, wanted.limit_s)
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    data = sys.stdin.buffer.read()
    try:
        replay = replay_of(data, wanted.own_keys, wanted.viewer, wanted.from_turn, wanted.limit)
    except RefusalError as refusal:
        return _refuse(refusal.code, refusal.detail)
    except MemoryError:
        return _refuse("replay_too_costly", "The log needs too much memory. Use `warlog replay`.")
    except Exception as error:
        # Whoever signed the file chose its map and settings, which no reader has checked.
        cause = f"the rules cannot show this game ({type(error).__name__})"
        replay = Replay(False, LogFault(None, None, cause))
    sys.stdout.buffer.write(encode(replay))
    return 0


def _refuse(code: str, detail: str) -> int:
    sys.stdout.buffer.write(encode((code, detail)))
    return REFUSED


if __name__ == "__main__":
    sys.exit(main())
