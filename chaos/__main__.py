"""`python -m chaos`. Exit 0: every check passed; 1: one failed; 2: wrong usage."""

import signal
import sys
import tempfile
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from shutil import rmtree
from typing import Annotated

from cyclopts import App, CycloptsError, Parameter, validators
from msgspec import DecodeError

from chaos.checks.evidence import Evidence
from chaos.checks.verdict import check
from chaos.report import print_verdict
from chaos.run import Plan, run
from chaos.tables import TABLES
from warlog.terminal import CommandError, complain, say, say_json
from warlog_streams.errors import PASSING, StartError, describe

_INTERRUPTED = 130
_NOT_NEGATIVE = Parameter(validator=validators.Number(gte=0))
_OF_THE_TABLES = Parameter(validator=validators.Number(gte=1, lte=len(TABLES)))

app = App(
    name="python -m chaos",
    version_flags=(),
    default_parameter=Parameter(negative=()),
    result_action="return_value",
)


@app.default
def chaos(
    *,
    seed: int = 1,
    faults: Annotated[int, _NOT_NEGATIVE] = 120,
    turns: Annotated[int, _NOT_NEGATIVE] = 10_000,
    tables: Annotated[int, _OF_THE_TABLES] = len(TABLES),
    think: Annotated[float, _NOT_NEGATIVE] = 0.05,
    patience: Annotated[float, Parameter(validator=validators.Number(gt=0))] = 90,
    out: Path | None = None,
    without_fence: bool = False,
    json: bool = False,
) -> int:
    """Play games on a three-node cluster under faults, then check that nothing was lost.

    Parameters
    ----------
    seed
        Decides the faults, their targets and their lengths.
    faults
        How many to inject.
    turns
        The least number of turns to play.
    tables
        How many games are played at once. Five have all the game types.
    think
        Seconds that a bot waits before it commits.
    patience
        Seconds for which clients retry, and for which the run waits for games that stand still.
    out
        A new folder to keep the journal, the log and the services' output in. Without it, a
        temporary one is kept if the run fails.
    without_fence
        Patch the fence out of the resolvers. The run should then fail.
    json
        Print only the verdict, as JSON.
    """
    folder = _new_folder(out)
    with redirect_stdout(sys.stderr) if json else nullcontext():
        run(Plan(seed, faults, turns, tables, think, patience, not without_fence), folder)
        say("Checking.")
    status = check_again(folder, json=json)
    if out is None and status == 0:
        rmtree(folder)
    elif not json:
        say(f"\nThe journal, the log and the services' output are in {folder}")
    return status


@app.command(name="check")
def check_again(folder: Path, /, *, json: bool = False) -> int:
    """Check the folder of an earlier run.

    Parameters
    ----------
    folder
        What was given as --out.
    json
        Print only the verdict, as JSON.
    """
    try:
        verdict = check(Evidence.read(folder))
    except DecodeError as error:
        raise CommandError(f"{folder}: the journal or the stream is damaged: {error}") from None
    (say_json if json else print_verdict)(verdict)
    return 0 if verdict.ok else 1


def _new_folder(out: Path | None) -> Path:
    if out is None:
        return Path(tempfile.mkdtemp(prefix="warlog-chaos-"))
    if out.is_dir() and any(out.iterdir()):
        raise CommandError(f"{out}: is not empty")
    out.mkdir(mode=0o700, parents=True, exist_ok=True)
    return out.resolve()


def main() -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return int(app(exit_on_error=False) or 0)
    except CycloptsError:
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (CommandError, StartError, *PASSING) as error:
        complain(describe(error))
        return 1


if __name__ == "__main__":
    sys.exit(main())
