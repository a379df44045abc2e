"""Make today's API the baseline: python -m tests.compatibility.renew [--accept-breaks]"""

import argparse
import json
import sys

from tests.compatibility.contracts import BASELINE, NAMES, baseline, breaks, current

_LINE_DEPTHS = {"openapi": 3, "asyncapi": 3, "game-types": 4}


def as_text(node, depth):
    """A line for each route and each schema, so that a diff shows which have changed."""
    if not (depth and node and isinstance(node, dict)):
        return json.dumps(node, sort_keys=True, separators=(",", ":"))
    lines = (f"{json.dumps(key)}:{as_text(node[key], depth - 1)}" for key in sorted(node))
    return "{\n" + ",\n".join(lines) + "\n}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--accept-breaks", action="store_true", help="even if clients break")
    accepts_breaks = parser.parse_args().accept_breaks
    documents = {name: current(name) for name in NAMES}
    known = [name for name in NAMES if (BASELINE / f"{name}.json").exists()]
    found = [each for name in known for each in breaks(name, baseline(name), documents[name])]
    for each in found:
        print(each)
    if found and not accepts_breaks:
        sys.exit("These changes break clients. Undo them, or pass --accept-breaks.")
    BASELINE.mkdir(exist_ok=True)
    for name, document in documents.items():
        (BASELINE / f"{name}.json").write_text(as_text(document, _LINE_DEPTHS[name]) + "\n")


if __name__ == "__main__":
    main()
