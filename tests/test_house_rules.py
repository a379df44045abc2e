"""The pure libraries stay pure: no network, clock, file or global randomness."""

import ast
from pathlib import Path

import pytest

LIBS = Path(__file__).parents[1] / "libs"
PURE_FILES = sorted(
    path for name in ("events", "engine", "lua", "games") for path in (LIBS / name).rglob("*.py")
)
IMPURE_MODULES = {
    *("asyncio", "socket", "ssl", "http", "urllib", "httpx", "websockets", "nats", "faststream"),
    *("time", "random", "secrets", "uuid"),
    *("os", "sys", "shutil", "subprocess", "tempfile", "threading", "multiprocessing"),
    *("logging", "structlog"),
}
IMPURE_FUNCTIONS = {"open", "print", "input", "hash", "id", "eval", "exec", "__import__", "Path"}
IMPURE_METHODS = {"now", "utcnow", "today", "generate", "generate_key", "read_bytes", "write_text"}


def impurities(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=names):
                found = {alias.name.partition(".")[0] for alias in names} & IMPURE_MODULES
            case ast.ImportFrom(module=str(module)):
                found = {module.partition(".")[0]} & IMPURE_MODULES
            case ast.Call(func=ast.Name(id=name)):
                found = {name} & IMPURE_FUNCTIONS
            case ast.Call(func=ast.Attribute(attr=name)):
                found = {name} & IMPURE_METHODS
            case _:
                found = set()
        yield from (f"line {node.lineno}: {name}" for name in found)


def test_rules_code_has_no_network_clock_or_global_randomness():
    found = {str(path.relative_to(LIBS)): [*impurities(path.read_text())] for path in PURE_FILES}

    assert len(found) > 50
    assert {path: lines for path, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    "source",
    ["import random", "from time import time", "import os.path", "datetime.now()", "hash('a')"],
)
def test_the_check_sees_each_kind_of_impurity(source):
    assert list(impurities(source))
