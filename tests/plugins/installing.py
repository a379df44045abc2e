"""Installing our game and mods as a third party's package would be: by entry points."""

import os
from pathlib import Path

ENTRY_POINTS = """\
[warlog.games]
council = tests.plugins.council:COUNCIL
judged-council = tests.plugins.council_judged:JUDGED_COUNCIL

[warlog.mods]
generous = tests.plugins.council_mods:Generous
clumsy = tests.plugins.council_mods:Clumsy
applauding = tests.plugins.council_judged:Applauding
gated = tests.plugins.council_mods:Gated
ubiquitous = tests.plugins.conquest_mods:Ubiquitous
gated-conquest = tests.plugins.conquest_mods:GatedConquest
crashing = tests.plugins.arena_mods:Crashing
"""


def python_path_with_plugins(folder):
    info = folder / "council-1.0.dist-info"
    info.mkdir(exist_ok=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: council\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    return os.pathsep.join([str(folder), str(Path(__file__).parents[2])])
