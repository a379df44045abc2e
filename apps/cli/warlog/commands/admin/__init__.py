"""`warlog admin`: what an operator does to a running site, as a NATS user of its own."""

from cyclopts import App

app = App(name="admin", help="Set up, inspect, back up and restore a site.")

_COMMANDS: tuple[tuple[str, str, str], ...] = (
    # Name, module and function, and a line of help. Each is loaded only when it is run.
    ("init", "init:init", "Make the streams, bring them up to date, or raise the partitions."),
)
for _name, _target, _help in _COMMANDS:
    app.command(f"{__name__}.{_target}", name=_name, help=_help)
