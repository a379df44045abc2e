import resource
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import uvloop
from cyclopts import Parameter, validators

from warlog.bench import studies
from warlog.bench.rig import running_rig
from warlog.bench.studies import Figures, Sizes, Study
from warlog.terminal import CommandError, say, say_json
from warlog_client import ProblemError

Name = Literal[
    "notifications",
    "slow-games",
    "mods",
    "scale",
    "long-game",
    "waiting-games",
    "watchers",
    "three-nodes",
    "all",
]
_Count = Annotated[int, Parameter(validator=validators.Number(gte=1, lte=1000))]

_STUDIES: dict[Name, tuple[Study, int]] = {
    "notifications": (studies.notifications, 1),
    "slow-games": (studies.slow_games, 1),
    "mods": (studies.mods, 1),
    "scale": (studies.scale, 1),
    "long-game": (studies.long_game, 1),
    "waiting-games": (studies.waiting_games, 1),
    "watchers": (studies.watchers, 1),
    "three-nodes": (studies.headline, 3),
}
"""Each with its number of NATS nodes."""
_OPEN_FILES = 16_384


def bench(
    *,
    also: tuple[Name, ...] = (),
    games: _Count = Sizes.games,
    turns: _Count = Sizes.turns,
    data: Path | None = None,
    json: bool = False,
) -> None:
    """Start NATS and the four services, and measure a two-seat conquest game under fog.

    Tokens, signatures and a sync for each write are on. The headline takes about a minute.

    Parameters
    ----------
    also
        A further study. Repeatable. `waiting-games` takes half an hour, and 3 GB of disk.
    games
        How many are played at once.
    turns
        How many each plays at full speed.
    data
        A folder on the disk that is to be measured. By default the system's temporary folder.
    json
        Print one JSON object.
    """
    if data is not None and not data.is_dir():
        raise CommandError(f"{data}: there is no such folder")
    _allow_many_sockets()
    sizes = Sizes(games, turns)
    figures = _run(studies.headline, 1, sizes, data)
    if not json:
        _show(figures)
    for name, (study, nodes) in _STUDIES.items():
        if name in also or "all" in also:
            found = {name.replace("-", "_"): _run(study, nodes, sizes, data)}
            figures |= found
            if not json:
                _show(found)
    if json:
        say_json(figures)


def _run(study: Study, nodes: int, sizes: Sizes, data: Path | None) -> Figures:
    with running_rig(data, nodes) as rig:
        try:
            return _rounded(uvloop.run(study(rig, sizes)))
        except ProblemError as problem:
            raise CommandError(f"the benchmark was refused: {problem.detail}") from None


def _allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def _rounded(figures: Figures) -> Figures:
    return {
        name: _rounded(value) if isinstance(value, dict) else round(value, 2)
        for name, value in figures.items()
    }


def _show(figures: Figures) -> None:
    for name, value in _flattened(figures):
        say(f"{name:<48}{value:>12,}")


def _flattened(figures: Figures, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in figures.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
