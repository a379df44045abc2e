"""Running an export's uploaded mods again in a worker, to tell an auditor what they rolled."""

from collections.abc import Mapping

from warlog_engine.audit.explanations import RollAgain, RollsOfMods
from warlog_engine.catalog import UnavailableError
from warlog_engine.game import Game
from warlog_engine.mod_runner import rolls_of_mods
from warlog_mods import shelf
from warlog_mods.watch import WorkerWatch
from warlog_mods.worker import Worker


def rolling_again_in(worker: Worker, blobs: Mapping[str, bytes]) -> RollAgain:
    """`blobs` are the map and the packages, by hash."""

    def roll_again(game: Game) -> RollsOfMods:
        if not blobs.keys() >= set(game.terms.packages):
            raise UnavailableError("the log lacks their files")
        return worker.run(rolls_in_step, game, on_call=lambda ask: blobs[ask.name])

    return roll_again


def rolls_in_step(watch: WorkerWatch, game: Game) -> RollsOfMods:
    terms = game.terms
    book = shelf.rulebook(watch, terms.game_type, terms.rules_version, terms.map)
    packages = {name: shelf.package(watch, name) for name in terms.packages}
    return rolls_of_mods(shelf.CATALOG, book, game, packages, watch)
