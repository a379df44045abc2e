import re
from pathlib import Path

from warlog_streams.problems import CODES_BY_STATUS

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text()


async def test_the_description_is_whole_and_the_manual_has_each_of_its_routes(site):
    response = await site.http().get("/openapi.json")
    document = response.json()

    operations = {
        (method.upper(), path): operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }
    assert set(operations) == set(re.findall(r"^\| `([A-Z]+) (/v1\S+)`", MANUAL, re.MULTILINE))
    assert all(
        "default" in each["responses"] and each["description"] for each in operations.values()
    )
    named = set(re.findall(r'"#/components/schemas/([^"]+)"', response.text))
    assert {"Problem", "GameView", "NewGame"} <= named <= set(document["components"]["schemas"])


def test_the_manual_has_every_error_code():
    assert [
        code for codes in CODES_BY_STATUS.values() for code in codes if f"`{code}`" not in MANUAL
    ] == []


async def test_a_game_type_describes_its_own_values(site):
    offer = (await site.http().get("/game-types/conquest")).json()

    assert "luck_percent" in offer["schemas"]["settings"]["properties"]
    assert "Deploy" in offer["schemas"]["order"]["$defs"]
    assert offer["maps"] == ["world", "pentagram"]
    assert {"safe-start", "pentagram"} <= {mod["name"] for mod in offer["mods"]}
    assert {"conquest", "council"} <= set((await site.http().get("/game-types")).json())
