"""Playing a case with our mod, with the original and with no mod, and comparing the boards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bench.mod_parity.case import Case
from bench.mod_parity.table import Intent, Json, Table
from warlog_engine import Dice, RefusalError
from warlog_engine.offline import OfflineGame
from warlog_engine.scripting import Package, Upload
from warlog_games.conquest.actions import Surrender
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.mods.built_in import MODS

_BUILT_IN = {mod.name: mod for mod in MODS}


@dataclass
class Verdict:
    turns: int = 0
    mod_mattered: bool = False
    mismatch: str | None = None


def compare(case: Case, original: Package, seed: str, most_turns: int) -> Verdict:
    ours = _start(case, seed, (_BUILT_IN[case.mod], case.ours))
    theirs = _start(case, seed, (Upload(case.mod, original), case.theirs))
    plain, verdict = _start(case, seed), Verdict()
    while True:
        dice = Dice(f"{seed} {verdict.turns}".encode())
        table = Table(case.mod, ours, theirs, dice)
        verdict.mismatch = _mismatch(case, table)
        verdict.mod_mattered = verdict.mod_mattered or _has_mattered(case, table, plain)
        if verdict.mismatch or ours.finished or not ours.awaited or verdict.turns == most_turns:
            return verdict
        if ours.view().phase != "picks":
            for script in case.scripts:
                script(table)
        _commit(table, None if verdict.mod_mattered else plain)
        verdict.turns += 1


def _start(case: Case, seed: str, *mods: Any) -> OfflineGame:
    settings = case.game | ({"ai_replaces_surrendered": True} if case.ais else {})
    game = OfflineGame(CONQUEST, case.game_map, settings, seats=case.seats, seed=seed, mods=mods)
    for seat in case.ais:
        game.act(seat, Surrender())
    return game


def _commit(table: Table, plain: OfflineGame | None) -> None:
    for seat, orders in table.orders.items():
        table.ours.commit(
            seat, [each.ours if isinstance(each, Intent) else each for each in orders]
        )
        theirs = [each.theirs if isinstance(each, Intent) else each for each in orders]
        table.theirs.commit(seat, theirs)
        if plain:
            _commit_without_mod(plain, seat, theirs)


def _commit_without_mod(plain: OfflineGame, seat: int, orders: Sequence[Any]) -> None:
    """It gets the original's orders, whose cost the rules charge even though no mod acts."""
    try:
        plain.commit(seat, orders)
    except RefusalError:
        # The mod made them legal, as by a gift of gold.
        plain.commit(seat, plain.bot_orders(seat))


def _has_mattered(case: Case, table: Table, plain: OfflineGame) -> bool:
    if case.changes_board:
        return _board(plain) != _board(table.ours)
    return bool(case.figures and case.figures(table)[0])


def _mismatch(case: Case, table: Table) -> str | None:
    for failure in (*table.ours.mod_failures, *table.theirs.mod_failures):
        return f"{failure.file}:{failure.line}: {failure.error}"
    ours, theirs = _board(table.ours), _board(table.theirs)
    if case.figures and not table.ours.finished:
        our_figures, their_figures = case.figures(table)
        ours, theirs = ours | our_figures, theirs | their_figures
    differences = (
        f"{name} is {ours.get(name)}, in the original {theirs.get(name)}"
        for name in ours | theirs
        if ours.get(name) != theirs.get(name)
    )
    return "; ".join(differences) or None


def _board(game: OfflineGame) -> Json:
    view = game.view()
    board: Json = {"round": view.round, "ending": view.ending}
    for land in view.territories:
        for part in ("owner", "armies", "commander", "cities", "structures"):
            board[f"{part} of territory {land.id}"] = getattr(land, part)
    for player in view.players:
        for part in ("status", "gold", "income"):
            board[f"{part} of seat {player.seat}"] = getattr(player, part)
    return board
