from typing import Annotated

from cyclopts import Parameter, validators

from warlog.commands.admin.site import Data, Json, on_site, site_settings
from warlog.terminal import counted, say, say_json
from warlog_streams.admin.resealing import reseal_games

_Wait = Annotated[int, Parameter(validator=validators.Number(gte=0, lte=86400))]


def reseal(*, wait: _Wait = 60, data: Data = None, json: Json = False) -> int:
    """Seal every running game's seed with the present secret. Run it once all resolvers have that.

    Parameters
    ----------
    wait
        Seconds to wait for the resolvers.
    """
    with site_settings(data) as settings:
        done, unanswered = on_site(settings, lambda connection: reseal_games(connection, wait))
    if json:
        say_json({"resealed": done, "unanswered": unanswered})
    elif unanswered:
        say(f"Resealed {counted(done, 'game')}. Keep the old secrets: no resolver has answered for")
        say("\n".join(unanswered))
    else:
        say(f"Resealed {counted(done, 'game')}. Only older backups need the old secrets now.")
    return 1 if unanswered else 0
