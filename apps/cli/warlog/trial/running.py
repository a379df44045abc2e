"""Running one trial under a worker's limits, and gathering what it finds."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from warlog.terminal import CommandError
from warlog.trial.folder import files_of
from warlog.trial.jobs import try_lua_mod, try_python_mod
from warlog.trial.plan import Called, Failed, News, Noted, Plan
from warlog_engine import RefusalError
from warlog_engine.catalog import Catalog
from warlog_engine.scripting import Upload
from warlog_games.conquest.game_type import CONQUEST
from warlog_mods.worker import ModKilledError, Worker


@dataclass
class Findings:
    mod: str
    hooks_called: list[str] = field(default_factory=list)
    errors: list[Failed] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, news: News) -> None:
        match news:
            case Called():
                self.hooks_called.append(news.hook)
            case Failed():
                self.errors.append(news)
            case Noted():
                self.notes.append(news.text)


def run_trial(worker: Worker, path: Path, plan: Plan, show: Callable[[News], None]) -> Findings:
    findings = Findings(path.resolve().name)

    def take(news: News) -> None:
        findings.add(news)
        show(news)

    try:
        if path.suffix == ".py" and path.is_file():
            worker.run(try_python_mod, path.resolve(), plan, on_call=take)
        elif not path.exists() and any(mod.name == str(path) for mod in Catalog().mods):
            worker.run(try_python_mod, str(path), plan, on_call=take)
        else:
            reading = CONQUEST.scripting().read(files_of(path))
            for warning in reading.warnings:
                take(Noted(warning.message))
            name = re.sub(r"[^a-z0-9]+", "-", findings.mod.lower()).strip("-")[:40] or "mod"
            worker.run(try_lua_mod, Upload(name, reading.package), plan, on_call=take)
    except ModKilledError as killed:
        take(Failed.of(killed.failure))
    except RefusalError as refusal:
        take(Failed(refusal.detail))
    except CommandError as error:
        take(Failed(str(error)))
    return findings
