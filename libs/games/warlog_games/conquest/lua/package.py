"""A Warzone mod's folder: which of an upload's files are the mod, and what their names promise."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import PurePosixPath

from warlog_engine import Fault, RefusalError
from warlog_engine.scripting import Package, PackageReading
from warlog_events.text import read_text

MAX_LUA_BYTES = 8 * 1024 * 1024

TURN_FILE = "Server_AdvanceTurn"
SERVER_HOOKS = {
    "created": "Server_Created",
    "start_distribution": "Server_StartDistribution",
    "start_game": "Server_StartGame",
    "turn_start": f"{TURN_FILE}_Start",
    "order": f"{TURN_FILE}_Order",
    "turn_end": f"{TURN_FILE}_End",
    "message": "Server_GameCustomMessage",
}
"""By the names that the rules give them."""
CLIENT_HOOKS = (
    "Client_PresentConfigureUI",
    "Client_SaveConfigureUI",
    "Client_CreateGame",
    "Client_PresentSettingsUI",
    "Client_PresentMenuUI",
    "Client_PresentCommercePurchaseUI",
    "Client_PresentPlayCardUI",
    "Client_GameRefresh",
    "Client_GameOrderCreated",
    "Client_GameCommit",
)

_HOOKS = (*SERVER_HOOKS.values(), *CLIENT_HOOKS)
_DESCRIPTION = "ModDescription.txt"
_LONGEST_DESCRIPTION = 10_000
_IMAGE_MARKS = {
    b"\x89PNG\r\n\x1a\n": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"GIF8": "image/gif",
}
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif")


@cache
def file_of(hook: str) -> str:
    return f"{TURN_FILE if hook.startswith(TURN_FILE) else hook}.lua"


_HOOK_FILES = {file_of(hook).lower(): file_of(hook) for hook in _HOOKS}


def read_package(files: Mapping[str, bytes]) -> PackageReading:
    shown = {PurePosixPath(path): data for path, data in files.items() if not _is_clutter(path)}
    root = _root_among(list(shown))
    inside = {
        str(path.relative_to(root)): data for path, data in shown.items() if root in path.parents
    }
    scripts = {path: data for path, data in inside.items() if path.lower().endswith(".lua")}
    if sum(map(len, scripts.values())) > MAX_LUA_BYTES:
        raise _invalid(f"The Lua files take more than {MAX_LUA_BYTES // 2**20} MiB.")
    pictures = [path for path in sorted(inside) if path.lower().endswith(_IMAGE_SUFFIXES)]
    images = {path: kind for path in pictures if (kind := _media_type(inside[path]))}
    kept = {*scripts, *images, _DESCRIPTION}
    return PackageReading(
        package=Package({path: inside[path] for path in sorted(inside) if path in kept}),
        hooks=[hook for hook in _HOOKS if file_of(hook) in scripts],
        description=_description(inside.get(_DESCRIPTION, b"")),
        images=images,
        warnings=[*_misspelt(list(scripts)), *(_no_image(p) for p in pictures if p not in images)],
    )


def mentions(package: Package, word: str) -> bool:
    wanted = word.encode(errors="replace")
    return any(wanted in data for path, data in package.files.items() if path.endswith(".lua"))


def _is_clutter(path: str) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in path.split("/"))


def _root_among(paths: list[PurePosixPath]) -> PurePosixPath:
    folders = sorted({path.parent for path in paths if path.name in _HOOK_FILES.values()})
    if not folders:
        hints = [fault.message for fault in _misspelt([path.name for path in paths])]
        example = file_of(TURN_FILE)
        raise _invalid(" ".join([f"There is no hook file, such as {example}.", *hints[:1]]))
    # In a sorted list, a folder comes before all that lies within it.
    if others := [folder for folder in folders[1:] if folders[0] not in folder.parents]:
        listed = ", ".join(repr(str(folder)) for folder in [folders[0], *others[:2]])
        raise _invalid(f"There are several mods ({listed}). Give the folder of one.")
    return folders[0]


def _misspelt(paths: list[str]) -> Iterator[Fault]:
    for path in sorted(paths):
        proper = _HOOK_FILES.get(path.lower().removesuffix(".txt"), path)
        if proper != path and proper not in paths:
            yield Fault("hook_file_name", f"{path} is no hook unless it is named {proper}.")


def _media_type(data: bytes) -> str | None:
    return next((kind for mark, kind in _IMAGE_MARKS.items() if data.startswith(mark)), None)


def _no_image(path: str) -> Fault:
    return Fault("not_an_image", f"{path} is not a PNG, JPEG or GIF image, and is left out.")


def _description(data: bytes) -> str:
    return read_text(data).strip()[:_LONGEST_DESCRIPTION]


def _invalid(detail: str) -> RefusalError:
    return RefusalError("invalid_mod", detail)
