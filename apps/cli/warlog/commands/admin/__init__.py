"""`warlog admin`: what an operator does to a running site, as a NATS user of its own."""

from cyclopts import App

app = App(name="admin", help="Set up, inspect, back up and restore a site.")

_COMMANDS: tuple[tuple[str, str, str], ...] = (
    # Name, module and function, and a line of help. Each is loaded only when it is run.
    ("init", "init:init", "Make the streams, bring them up to date, or raise the partitions."),
    ("status", "status:status", "Show the services, their backlog and the streams."),
    ("backup", "backup:backup", "Copy all that cannot be rebuilt into a file, while serving."),
    ("restore", "restore:restore", "Fill an empty server from a backup."),
    ("rebuild", "rebuild:rebuild", "Build the projections again, while serving."),
    ("audit", "audit:audit", "Verify every game."),
    ("archive", "audit:archive", "Write the finished games to files that verify."),
    ("failed", "failed:failed", "List the inputs on which the rules raised."),
    ("retry", "failed:retry", "Send a failed input again."),
    ("reseal", "reseal:reseal", "Seal the running games' seeds with the present secret."),
)
for _name, _target, _help in _COMMANDS:
    app.command(f"{__name__}.{_target}", name=_name, help=_help)
