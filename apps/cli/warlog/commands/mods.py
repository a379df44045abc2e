from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec
from cyclopts import App, Parameter, validators

from warlog.files import read_file
from warlog.terminal import CommandError, counted, say, say_json
from warlog.trial.plan import Failed, News, Noted, Plan, Printed
from warlog.trial.running import Findings, run_trial
from warlog_engine.catalog import Catalog
from warlog_events.record import decode
from warlog_events.text import read_text
from warlog_games.conquest.game_type import CONQUEST
from warlog_mods.worker import Worker

app = App(name="mods", help="Work with mods.")

_SAVE_SETTLES_MS = 300


@app.command(name="list")
def list_mods(*, json: bool = False) -> None:
    """List the installed mods.

    Parameters
    ----------
    json
        Print an array, with the JSON Schema of each mod's settings.
    """
    catalog = Catalog()
    mods = [
        mod for name in catalog.newest_game_types() for mod in catalog.newest_mods(name).values()
    ]
    listed = [
        {
            "name": mod.name,
            "game": mod.game_type,
            "settings": mod.settings_model.model_json_schema(),
        }
        for mod in mods
    ]
    if json:
        say_json(listed)
        return
    for mod in mods:
        summary = (mod.__doc__ or "").partition("\n")[0]
        say(f"{mod.name} ({mod.game_type})  {summary}")


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Options:
    settings: str | None = None
    """The mod's settings, as a JSON object or a file of one. Others keep their defaults."""
    game_settings: str | None = None
    """The game's settings, likewise. They go over what is switched on for the mod."""
    map: str | None = None
    """A map file, or the name of a built-in map."""
    seats: Annotated[int | None, Parameter(validator=validators.Number(gte=2, lte=40))] = None
    """How many play: 4, unless a Python mod's example says otherwise."""
    turns: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=1_000))] = 8
    """How many turns to play."""
    seed: str = "1"
    """The same seed plays the same game."""
    thorough: bool = False
    """Also open the mod's windows as a spectator, and during the picks."""

    def plan(self) -> Plan:
        settings = None if self.settings is None else _json_object("--settings", self.settings)
        game_settings = _json_object("--game-settings", self.game_settings or "{}")
        game_map = CONQUEST.built_in_maps().get(self.map or "")
        if self.map and not game_map:
            game_map = CONQUEST.read_map(read_file(Path(self.map))).map
        return Plan(
            settings, game_settings, game_map, self.seats, self.turns, self.seed, self.thorough
        )


_DEFAULTS = Options()


@app.command
def check(mods: list[Path], /, *, options: Options = _DEFAULTS, json: bool = False) -> int:
    """Play a short game with each mod, press its buttons, and fail on any error of its code.

    Parameters
    ----------
    mods
        Each is a Lua mod's folder or zip, a Python file, or the name of an installed mod.
    json
        Print one line of JSON for each mod.
    """
    plan, passed = options.plan(), 0
    with Worker() as worker:
        for path in mods:
            findings = run_trial(worker, path, plan, lambda _: None)
            passed += not findings.errors
            if json:
                say_json({**asdict(findings), "ok": not findings.errors})
            else:
                say(_verdict(findings))
                for note in findings.notes:
                    _show(Noted(note))
                for error in findings.errors:
                    _show(error)
    if len(mods) > 1 and not json:
        say(f"{passed} of {len(mods)} mods pass.")
    return int(passed < len(mods))


@app.command
def dev(mod: Path, /, *, options: Options = _DEFAULTS) -> None:
    """Check a mod again each time that it is saved, and show its output and tracebacks.

    Parameters
    ----------
    mod
        A Lua mod's folder, or a Python file.
    """
    from watchfiles import watch

    if not mod.exists():
        raise CommandError(f"{mod}: there is no such file or folder")
    plan, target = options.plan(), mod.resolve()
    # An editor may save by replacing the file, which only its folder sees.
    saves = watch(
        target if target.is_dir() else target.parent,
        recursive=target.is_dir(),
        step=_SAVE_SETTLES_MS,
        rust_timeout=_SAVE_SETTLES_MS,
        yield_on_timeout=True,
    )
    with Worker() as worker:
        # The first of these comes as soon as the watch has begun, so no save is missed.
        for number, changes in enumerate(saves):
            if number == 0 or any(Path(path).is_relative_to(target) for _, path in changes):
                say(_verdict(run_trial(worker, mod, plan, _show)))
                say("Waiting for a save. Ctrl-C ends this.")


def _json_object(flag: str, given: str) -> dict[str, Any]:
    is_inline = given.lstrip().startswith(("{", "["))
    data = given.encode(errors="replace") if is_inline else read_file(Path(given))
    try:
        return decode(read_text(data).encode(), dict[str, Any])
    except msgspec.DecodeError as error:
        raise CommandError(f"{flag if is_inline else given}: not a JSON object: {error}") from None


def _verdict(findings: Findings) -> str:
    verdict = counted(len(findings.errors), "error") if findings.errors else "ok"
    hooks = f" Called: {', '.join(findings.hooks_called)}." if findings.hooks_called else ""
    return f"{findings.mod}: {verdict}.{hooks}"


def _show(news: News) -> None:
    match news:
        case Printed():
            say(f"  | {news.text.expandtabs()}")
        case Noted():
            say(f"  {news.text}")
        case Failed():
            place = ":".join(str(part) for part in (news.file, news.line) if part)
            heading = " in ".join(filter(None, ("error", news.hook)))
            say(f"  {': '.join(filter(None, (heading, place, news.message)))}")
            for frame in news.traceback.splitlines():
                say(f"      {frame}")
