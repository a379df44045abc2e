"""What the process from which `warm` forks has done once, so that no fork has to."""

import gc
import pkgutil
from functools import cached_property
from importlib import import_module
from importlib.metadata import entry_points

import warlog.commands
from warlog_orders.app import openapi_document

_MODULES = [
    "warlog.main",
    *(each.name for each in pkgutil.iter_modules(warlog.commands.__path__, "warlog.commands.")),
    *(f"warlog_{name}.service" for name in ("orders", "resolver", "mods", "notifier")),
    *(each.module for kind in ("games", "mods") for each in entry_points(group=f"warlog.{kind}")),
    "warlog_games.conquest.lua.server",
    "warlog_mods.jobs",
    "warlog_mods.worker_process",
    "uvicorn.lifespan.on",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.websockets_sansio_impl",
]

gc.disable()
for _name in _MODULES:
    import_module(_name)
# Litestar imports its plug-ins when the first application is built.
openapi_document()

PROPERTY_LOCKS = [
    each.lock
    for each in gc.get_objects()
    if type(each) is cached_property and hasattr(each, "lock")
]
"""Before Python 3.12, all instances of a class share one."""

gc.freeze()
gc.enable()
