"""The entry point. Exit 0: fine; 1: the check failed or the input was refused; 2: wrong usage."""

import gc
import os
import sys
from importlib.metadata import version
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter

from warlog.terminal import CommandError, complain
from warlog_engine import RefusalError

_INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""At Python's 700, the collector takes a fifth of a start, and finds next to nothing."""

app = App(
    name="warlog",
    help="Referee war games on an immutable log, and check the result.",
    version=lambda: version("warlog"),
    default_parameter=Parameter(negative=()),
    result_action="return_value",
)
for _name, _target, _help in (
    ("demo", "demo:demo", "Play a bot game through the real services, and verify its log."),
    ("up", "up:up", "Run NATS and the four services on this machine."),
    ("serve", "serve:serve", "Run one service, configured by WARLOG_* variables."),
    ("admin", "admin:app", "Set up, inspect, back up and restore a site."),
    ("bench", "bench:bench", "Measure turns per CPU-second, latency and replay speed."),
    ("token", "token:token", "Issue a bearer token."),
    ("openapi", "openapi:openapi", "Print the description of the gateway's routes."),
    ("asyncapi", "asyncapi:asyncapi", "Print the description of the feeds and webhooks."),
    ("verify", "verify:verify", "Check an exported log, offline."),
    ("replay", "replay:replay", "Show the standings and events of any turn of a log."),
    ("export", "export:export", "Download a game's log from a gateway, and verify it."),
    ("explain", "explain:explain", "Say why an order had its result: dice, rule and mods."),
    ("diff", "diff:diff", "Compare two turns, or find where two logs part."),
    ("luck", "luck:luck", "Show each seat's dice against their expected values."),
    ("fork", "fork:fork", "Create a game that plays a turn of another again."),
    ("document", "document:document", "Render a report or a sheet from a log."),
    ("import", "importing:import_games", "Adjudicate Warzone's own games again, and compare."),
    ("check", "check:check", "Read maps, sheets or guides, and report what is wrong."),
    ("map", "maps:app", "Generate or draw a conquest map."),
    ("mods", "mods:app", "Work with mods."),
):
    app.command(f"warlog.commands.{_target}", name=_name, help=_help)


def main() -> NoReturn:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        status = app(exit_on_error=False)
        sys.stdout.flush()
    except CycloptsError:
        status = 2
    except CommandError as error:
        complain(str(error))
        status = error.status
    except RefusalError as refusal:
        complain(refusal.detail)
        status = 1
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:
        # Python would otherwise complain once more as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        status = 1
    sys.exit(status or 0)
