"""What the tests have a worker do."""

import os
import signal
import time

from warlog_engine import Fault, RefusalError
from warlog_engine.catalog import UnavailableError


def pid(watch):
    return os.getpid()


def variables(watch):
    return dict(os.environ)


def ask_twice(watch, first):
    with watch.timing("curious", "order"):
        return watch.ask(watch.ask(first))


def refuse(watch):
    raise RefusalError("no", "Not this.", [Fault("rule", "why", line=3)])


def lack_something(watch):
    raise UnavailableError("not installed")


def divide_by_zero(watch):
    return 1 / 0


def linger(watch):
    with watch.timing("quick", "order"):
        pass
    with watch.timing("slow", "order"):
        watch.called("Server_AdvanceTurn_Order", "Server_AdvanceTurn.lua")
        watch.lingers_at("Patterns.lua", 7)
        time.sleep(600)


def dawdle(watch, calls, each_s, resets):
    for _ in range(calls):
        with watch.timing("dawdler", "order"):
            time.sleep(each_s)
        if resets:
            watch.reset()
    return calls


def slow_the_rules_down(watch):
    for mod, pause_s in (("heavy", 0.1), ("light", 0)):
        with watch.timing(mod, "order"):
            time.sleep(pause_s)
    time.sleep(600)


def die(watch, number, in_mod):
    if in_mod:
        with watch.timing("fragile", "order"):
            signal.raise_signal(number)
    signal.raise_signal(number)


def allocate(watch, size):
    try:
        return len(bytes(size))
    except MemoryError:
        return None


def announce_and_hang(watch):
    with watch.timing("slow", "order"):
        watch.ask(os.getpid())
        time.sleep(600)


def die_if_told(watch):
    if number := watch.ask("which signal"):
        die(watch, number, in_mod=True)
    return "survived"
