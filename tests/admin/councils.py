"""Later releases of the council game, for a service to be started with."""

from tests.plugins.council import Council, CouncilRules
from tests.plugins.installing import ENTRY_POINTS, python_path_with_plugins


class MendedRules(CouncilRules):
    def resolve(self, state, commitments, table):
        try:
            return super().resolve(state, commitments, table)
        except ZeroDivisionError:
            return super().resolve(state, {}, table)


class Mended(Council):
    def rules(self, game_map, settings):
        return MendedRules(settings)


class Second(Council):
    version = 2


MENDED = Mended()
BOTH_VERSIONS = (Council(), Second())


def python_path_with(folder, name):
    (folder := folder / name).mkdir(exist_ok=True)
    path = python_path_with_plugins(folder)
    entry_points = ENTRY_POINTS.replace("tests.plugins.council:COUNCIL", f"{__name__}:{name}")
    (folder / "council-1.0.dist-info" / "entry_points.txt").write_text(entry_points)
    return path
