"""The trials themselves, which run in a worker process."""

import runpy
import traceback
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

from warlog.example_terms import example_terms
from warlog.trial.form import try_form
from warlog.trial.plan import Failed, Noted, Plan, Reporter
from warlog.trial.terms import candidates, map_for, with_cards_in_hand
from warlog.trial.viewer import TrialViewer
from warlog_engine import Dice, Mod, OfflineGame, RefusalError
from warlog_engine.catalog import Catalog, ModClass
from warlog_engine.keys import chosen_seed
from warlog_engine.scripting import Upload
from warlog_engine.verify import verify
from warlog_events.export import LogError
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.read_settings import laid_over
from warlog_mods.watch import WorkerWatch

_USUAL_SEATS = 4
_MOST_OBJECTIONS = 30
_CURIOUS_ROUNDS = 3


def try_lua_mod(watch: WorkerWatch, upload: Upload, plan: Plan) -> None:
    reporter, scripting = Reporter(watch), CONQUEST.scripting()
    game_map = plan.map or map_for(upload.package)
    try:
        game = _lua_game(upload, game_map, plan, reporter)
    except RefusalError as refusal:
        if not reporter.has_failure:
            reporter.tell(Failed(refusal.detail))
        return
    if game is None:
        return
    dice = Dice(chosen_seed(f"viewers {plan.seed}"))
    viewers = []
    for seat in (1, 2, None) if plan.is_thorough else (1, 2):
        own = dice.apart(f"seat {seat}")
        client = scripting.client(upload.package, upload.name, game_map, own, watch)
        viewers.append(TrialViewer(game, seat, upload.name, client, own, reporter))

    def before_bots() -> None:
        turn, round_number = game.turn, game.state.round
        is_curious = round_number <= _CURIOUS_ROUNDS or turn >= plan.turns
        for viewer in viewers:
            viewer.look_around(is_curious and (round_number > 0 or plan.is_thorough))
        for viewer in viewers:
            if game.turn == turn and viewer.seat in game.awaited:
                viewer.commit()

    _play(game, plan, reporter, before_bots, Catalog([CONQUEST], []))


def try_python_mod(watch: WorkerWatch, source: Path | str, plan: Plan) -> None:
    """`source` is a file, or the name of an installed mod."""
    reporter, catalog = Reporter(watch), Catalog()
    mods = _mods_in(source, reporter) if isinstance(source, Path) else catalog.mods
    for mod in mods if isinstance(source, Path) else [m for m in mods if m.name == source]:
        game_type = catalog.newest_game_type(mod.game_type)
        try:
            terms = example_terms(game_type, [mod], plan.seats, own_map=plan.map)
            typed = terms["mods"][0]["settings"] if plan.settings is None else plan.settings
            game = OfflineGame(
                game_type,
                plan.map or game_type.built_in_maps()[terms["map"]],
                laid_over(terms["settings"], plan.game_settings),
                seats=terms["seats"],
                seed=plan.seed,
                mods=[(mod, typed)],
                watch=watch,
            )
        except RefusalError as refusal:
            reporter.tell(Failed(refusal.detail))
        else:
            _play(game, plan, reporter, lambda: None, Catalog([game_type], [mod]))


def _mods_in(path: Path, reporter: Reporter) -> Sequence[ModClass]:
    try:
        with reporter.watch.timing(path.stem, "import"):
            names = runpy.run_path(str(path), run_name=path.stem)
    except Exception as error:
        lines = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)
        ]
        line = error.lineno if isinstance(error, SyntaxError) else (lines or [None])[-1]
        reporter.tell(Failed(f"{type(error).__name__}: {error}", None, path.name, line))
        return []
    mods = [
        each
        for each in names.values()
        if isinstance(each, type) and issubclass(each, Mod) and each.__module__ == path.stem
        if hasattr(each, "name") and hasattr(each, "game_type")
    ]
    if not mods:
        reporter.tell(Failed("it defines no subclass of Mod with a name and a game_type"))
    return mods


def _lua_game(upload: Upload, game_map: Map, plan: Plan, reporter: Reporter) -> OfflineGame | None:
    """The first that the mod accepts. None if its form fails."""
    seats, objection = plan.seats or _USUAL_SEATS, None
    saves = map(with_cards_in_hand, try_form(upload, reporter))
    for number, settings in enumerate(saves if plan.settings is None else [plan.settings]):
        options = candidates(upload.package, game_map, seats, plan.game_settings)
        for switched_on, game_settings in islice(options, _MOST_OBJECTIONS if number == 0 else 1):
            reporter.watch.reset()
            try:
                game = OfflineGame(
                    CONQUEST,
                    game_map,
                    game_settings,
                    seats=seats,
                    seed=plan.seed,
                    mods=[(upload, settings)],
                    watch=reporter.watch,
                )
            except RefusalError as refusal:
                objection = objection or refusal
                if refusal.code == "mod_failed":
                    raise
            else:
                if switched_on:
                    reporter.tell(Noted(f"Switched on: {', '.join(switched_on)}."))
                return game
    if objection:
        raise objection
    return None


def _play(
    game: OfflineGame,
    plan: Plan,
    reporter: Reporter,
    before_bots: Callable[[], None],
    catalog: Catalog,
) -> None:
    while not game.finished and game.turn <= plan.turns:
        turn = game.turn
        before_bots()
        while game.turn == turn and game.awaited:
            reporter.watch.reset()
            game.commit(game.awaited[0], game.bot_orders(game.awaited[0]))
    if game.finished:
        before_bots()
    for failure in game.mod_failures:
        reporter.tell(Failed.of(failure))
    reporter.watch.reset()
    try:
        verify(game.export(), catalog, deep=True)
    except LogError as error:
        reporter.tell(Failed(f"running it again gives another game: {error}"))
