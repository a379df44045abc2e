from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from warlog.commands.admin.inspections import (
    Deep,
    Finding,
    Inspection,
    Jobs,
    Keys,
    archive_path,
    games_and_keys,
    inspect,
)
from warlog.commands.admin.site import Data, Json, site_settings
from warlog.terminal import CommandError, counted, say, say_json
from warlog_engine.court import DAY_MS
from warlog_streams.ids import checked_game_id
from warlog_streams.running import now_ms
from warlog_streams.store import unknown_game

_Days = Annotated[int, Parameter(validator=validators.Number(gte=0, lte=100_000))]


def audit(
    *games: str,
    deep: Deep = False,
    key: Keys = (),
    jobs: Jobs = None,
    data: Data = None,
    json: Json = False,
) -> int:
    """Verify every game as `warlog verify` does, a running one up to its last resolved turn.

    Parameters
    ----------
    games
        Only these.
    """
    named = list(dict.fromkeys(map(checked_game_id, games)))
    with site_settings(data) as settings:
        known, keys = games_and_keys(settings, key)
        if unknown := set(named) - set(known):
            raise unknown_game(min(unknown))
        findings = inspect(Inspection(settings, deep, keys), named or known, jobs)
        return _report(findings, json, "Verified", "never started")


def archive(
    folder: Path,
    /,
    *,
    older_than: _Days = 0,
    deep: Deep = False,
    key: Keys = (),
    jobs: Jobs = None,
    data: Data = None,
    json: Json = False,
) -> int:
    """Write each finished game to a verified file of its own. The log keeps it too.

    Parameters
    ----------
    folder
        Where `GAME.jsonl` goes. Games that have a file there are left out.
    older_than
        Only games whose last record is this many days old.
    """
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder}: is not a folder")
    with site_settings(data) as settings:
        games, keys = games_and_keys(settings, key)
        new = [game_id for game_id in games if not archive_path(folder, game_id).exists()]
        inspection = Inspection(settings, deep, keys, folder, now_ms() - older_than * DAY_MS)
        return _report(inspect(inspection, new, jobs), json, "Archived", "unfinished or too new")


def _report(findings: Iterable[Finding], json: bool, done: str, skipped: str) -> int:
    counts, remarkable, records = Counter[str](), [], 0
    for finding in findings:
        counts[finding.result] += 1
        records += finding.records
        if finding.cause or finding.notes:
            remarkable.append(finding)
        if not json:
            faults = [f"{finding.result}: {finding.cause}"] if finding.cause else []
            for line in (*faults, *(f"note: {note}" for note in finding.notes)):
                say(f"{finding.game}: {line}")
    is_sound = not (counts["wrong"] or counts["unchecked"])
    if json:
        totals = {name: counts[name] for name in ("verified", "wrong", "unchecked", "skipped")}
        say_json({"ok": is_sound, **totals, "records": records, "findings": remarkable})
    else:
        size = f"{counted(counts['verified'], 'game')} with {counted(records, 'record')}"
        rest = f"{counts['wrong']} wrong, {counts['unchecked']} unchecked, {counts['skipped']}"
        say(f"{done} {size}; {rest} {skipped}.")
    return 0 if is_sound else 1
