"""When a match is over, and who is ahead."""

from collections.abc import Sequence
from typing import Literal

from warlog_engine import Seat, Standing
from warlog_games.arena.settings import Settings
from warlog_games.arena.state import Ending, EndReason, State, Tank
from warlog_games.arena.teams import Team
from warlog_games.arena.variables import ticks


def limit_reached(state: State, settings: Settings) -> EndReason | None:
    """To be asked at the end of a tick."""
    playing = [tank for tank in state.tanks if not tank.left]
    if (limit := settings.player_score_limit) and any(tank.score >= limit for tank in playing):
        return "player_score"
    if (limit := settings.team_score_limit) and max(state.team_scores.values(), default=0) >= limit:
        return "team_score"
    if len(playing) < len(state.tanks) and len({_side(state, tank) for tank in playing}) <= 1:
        return "last_side"
    if settings.time_limit_s is not None and state.tick + 1 >= ticks(settings.time_limit_s):
        return "time"
    return None


def ending_of(
    state: State, settings: Settings, reason: EndReason, winners: Sequence[Seat] = ()
) -> Ending:
    if winners:
        return Ending(reason, tuple(sorted(set(winners))), False)
    by_player = reason == "player_score"
    merits = {t.seat: _merit(state, settings, t, by_player) for t in state.tanks if not t.left}
    top = max(merits.values(), default=None)
    best = [tank for tank in state.tanks if not tank.left and merits[tank.seat] == top]
    sides = {_side(state, tank) for tank in best}
    return Ending(reason, tuple(tank.seat for tank in best), len(sides) > 1)


def standings(state: State, settings: Settings) -> list[Standing]:
    ending = state.ending
    by_player = ending is not None and ending.reason == "player_score"
    keys = {
        tank.seat: (
            (2,)
            if ending and tank.seat in ending.best
            else (int(not tank.left), *_merit(state, settings, tank, by_player))
        )
        for tank in state.tanks
    }
    rows = [
        Standing(
            seat=tank.seat,
            rank=1 + len([key for key in keys.values() if key > keys[tank.seat]]),
            result=_result(ending, tank),
            status="surrendered" if tank.left else "playing",
            figures=_figures(state, tank),
        )
        for tank in state.tanks
    ]
    return sorted(rows, key=lambda row: row.rank)


def _side(state: State, tank: Tank) -> Team | Seat:
    return tank.team if tank.team in state.team_scores else tank.seat


def _merit(state: State, settings: Settings, tank: Tank, by_player: bool) -> tuple[int, int]:
    if tank.team in state.team_scores and not by_player:
        return 1, state.team_scores[tank.team]
    # A rogue cannot capture, so its kills are no match for captures.
    return int(by_player or settings.mode != "ctf"), tank.score


def _result(ending: Ending | None, tank: Tank) -> Literal["playing", "won", "lost", "drawn"]:
    if ending is None:
        return "lost" if tank.left else "playing"
    return "lost" if tank.seat not in ending.best else "drawn" if ending.drawn else "won"


def _figures(state: State, tank: Tank) -> dict[str, int]:
    own = {"score": tank.score, "wins": tank.wins, "losses": tank.losses}
    team = {"team_score": state.team_scores[tank.team]} if tank.team in state.team_scores else {}
    return {**own, "team_kills": tank.team_kills, **team}
