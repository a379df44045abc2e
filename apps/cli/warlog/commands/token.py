from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from warlog.local.data_folder import DEFAULT_FOLDER, given_secret, read_secrets
from warlog.terminal import CommandError, say
from warlog_engine.told_access import Role
from warlog_streams.settings import SHORTEST_SECRET
from warlog_streams.tokens import Tokens

_VARIABLE = "WARLOG_TOKEN_SECRET"
_SECONDS_A_DAY = 24 * 3600


def token(
    account: str,
    /,
    *,
    role: tuple[Role, ...] = (),
    days: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=3650))] = 30,
    data: Path = DEFAULT_FOLDER,
) -> None:
    """Print a bearer token, signed with WARLOG_TOKEN_SECRET or the secret of a `warlog up`.

    Parameters
    ----------
    account
        An opaque id. It enters the log for ever, so it must not be a name or an address.
    role
        What the account may do. With none of the first four, it may play, host and judge.
    days
        How long the token is good for.
    data
        The folder of the `warlog up`, if the variable is not set.
    """
    given = given_secret(_VARIABLE)
    if not (given or data.is_dir()):
        raise CommandError(f"set {_VARIABLE}, or name the folder of a `warlog up` with --data")
    secret = given or read_secrets(data)[_VARIABLE]
    if len(secret) < SHORTEST_SECRET:
        raise CommandError(f"{_VARIABLE} must have {SHORTEST_SECRET} characters or more")
    say(Tokens(secret).issue(account, days * _SECONDS_A_DAY, role))
