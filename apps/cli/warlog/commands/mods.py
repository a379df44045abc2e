from cyclopts import App

from warlog.terminal import say, say_json
from warlog_engine.catalog import Catalog

app = App(name="mods", help="Work with mods.")


@app.command(name="list")
def list_mods(*, json: bool = False) -> None:
    """List the installed mods.

    Parameters
    ----------
    json
        Print an array, with the JSON Schema of each mod's settings.
    """
    catalog = Catalog()
    mods = [
        mod for name in catalog.newest_game_types() for mod in catalog.newest_mods(name).values()
    ]
    listed = [
        {
            "name": mod.name,
            "game": mod.game_type,
            "settings": mod.settings_model.model_json_schema(),
        }
        for mod in mods
    ]
    if json:
        say_json(listed)
        return
    for mod in mods:
        summary = (mod.__doc__ or "").partition("\n")[0]
        say(f"{mod.name} ({mod.game_type})  {summary}")
