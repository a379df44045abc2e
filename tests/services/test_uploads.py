import base64
import json

import psutil
import pytest

from tests.services.lua_mods import COUNTER, PNG, TOLL, hook_file, play_turn, uploaded, zipped
from tests.services.site import refusal, running_site
from warlog_engine.archives import MAX_FILES, MAX_UPLOAD_BYTES
from warlog_events.record import encode

MODS = "/game-types/conquest/mods"


async def test_a_zip_a_form_and_json_of_the_same_files_are_one_package(site):
    client = site.client()
    http = site.http(client)
    as_json = {"files": {path: base64.encodebytes(data).decode() for path, data in TOLL.items()}}

    answers = [
        await http.post(MODS, content=zipped(TOLL)),
        await http.post(MODS, json=as_json),
        await http.post(MODS, files={"any": ("Other.zip", zipped(TOLL))}),
        await http.post(MODS, files=[("files", (f"Toll/{p}", data)) for p, data in TOLL.items()]),
    ]

    mod = await client.upload_mod("conquest", zipped(TOLL, "Toll road/"))
    assert [(each.status_code, each.json()["package"]) for each in answers] == [
        (201, mod.package)
    ] * 4
    assert answers[0].headers["location"] == f"/v1{MODS}/{mod.package}"
    assert (mod.description, "Server_GameCustomMessage" in mod.hooks) == ("Pay a toll.", True)
    assert await site.client().mod("conquest", mod.package) == mod


async def test_an_account_lists_its_own_uploads_beside_the_installed_mods(site):
    client = site.client()
    toll = await client.upload_mod("conquest", zipped(TOLL, "Toll road/"))
    counter = await client.upload_mod("conquest", COUNTER)

    listed = await client.mods("conquest")

    uploads = [(each.package, each.name) for each in listed.uploaded]
    assert uploads == [(counter.package, None), (toll.package, "Toll road")]
    assert (await site.client().mods("conquest")).uploaded == []
    assert all(each.description and each.settings_schema for each in listed.installed)
    assert any(each.message_schema for each in listed.installed)
    assert any(each.order_schema for each in listed.installed)


async def test_images_need_no_token_and_nothing_else_of_a_mod_is_served(site):
    client = site.client()
    mod = await client.upload_mod("conquest", TOLL)

    icon = await site.http().get(f"{MODS}/{mod.package}/images/Icon.png")

    assert (icon.content, icon.headers["content-type"]) == (PNG, "image/png")
    assert icon.headers["x-content-type-options"] == "nosniff"
    assert "sandbox" in icon.headers["content-security-policy"]
    assert "immutable" in icon.headers["cache-control"]
    assert mod.images == ["CardImages/Toll booth.png", "Icon.png"]
    assert await client.mod_image("conquest", mod.package, mod.images[0]) == PNG + b"booth"
    code = await site.http().get(f"{MODS}/{mod.package}/images/Client_PresentMenuUI.lua")
    assert (code.status_code, code.json()["code"]) == (404, "unknown_image")
    assert "immutable" not in code.headers.get("cache-control", "")


@pytest.mark.parametrize(
    ("request_parts", "words"),
    [
        ({"content": zipped({**COUNTER, "../outside.lua": b""})}, "`..`"),
        ({"content": zipped({**COUNTER, "big.lua": bytes(30_000_000)})}, "100 times"),
        ({"content": zipped(COUNTER)[:-9]}, "damaged"),
        ({"content": b""}, "not a zip"),
        ({"content": zipped({"notes.txt": b"no hook"})}, "hook"),
        ({"json": {"files": {"../a.lua": ""}}}, "`..`"),
        ({"json": {"files": {"a.lua": "print('é')"}}}, "'a.lua' is not base64"),
        ({"files": {"files": ("/etc/a.lua", b"")}}, "absolute"),
        ({"files": {"files": ("mod.zip", b"Rar!")}}, "not a zip"),
        ({"files": {"files": ("a.lua", b"")}, "data": {"name": "x"}}, "The form must hold"),
        ({"files": [("files", (f"{n}.lua", b"")) for n in range(MAX_FILES + 1)]}, "2000 files"),
    ],
)
async def test_a_bad_upload_is_refused_with_its_cause_and_is_not_kept(site, request_parts, words):
    client = site.client()

    problem = (await site.http(client).post(MODS, **request_parts)).json()

    assert (problem["status"], problem["code"]) == (422, "invalid_mod")
    assert words in problem["detail"]
    assert (await client.mods("conquest")).uploaded == []


@pytest.mark.parametrize("part", ["content", "files"])
async def test_an_upload_over_the_limit_is_not_read(site, part):
    data = b"PK" + bytes(MAX_UPLOAD_BYTES)
    body = data if part == "content" else {"files": ("mod.zip", data)}

    response = await site.http(site.client()).post(MODS, **{part: body})

    assert (response.status_code, response.json()["code"]) == (413, "body_too_large")


async def test_only_an_uploaded_mod_is_found_by_its_hash(site):
    game, (host, _) = await site.started_game()
    a_map = (await host.game(game)).map

    for package in (a_map, "0" * 64, "*", "a b"):
        mods = [{"name": "mine", "package": package}]
        assert (await refusal(host.mod("conquest", package))).code == "unknown_package"
        assert (await refusal(host.create_game("conquest", mods=mods))).code == "unknown_package"
    assert (await refusal(host.upload_mod("council", COUNTER))).code == "no_uploaded_mods"


async def test_a_game_pins_a_package_with_the_mods_defaults_and_a_retry_finds_it(site):
    host, mods = site.client(), await uploaded(site, **{"Zöll > *": TOLL})

    first, again = [await host.create_game("conquest", mods=mods, key="once") for _ in range(2)]

    (pinned,) = (await host.game(first.game)).mods
    assert again.game == first.game
    assert (pinned.name, pinned.package) == ("Zöll > *", mods[0]["package"])
    assert b'"Toll":3' in encode(pinned.settings)


async def test_a_mod_that_objects_or_breaks_keeps_a_game_from_being_created(site):
    broken = hook_file("Client_SaveConfigureUI", "alert", "local x = nil + 1")
    toll, broken = await uploaded(site, toll=TOLL, broken=broken)
    host = site.client()

    objected = await refusal(
        host.create_game("conquest", mods=[{**toll, "settings": {"Toll": -1}}])
    )
    failed = await refusal(host.create_game("conquest", mods=[broken]))
    unnamed = await refusal(host.create_game("conquest", mods=[{**toll, "name": "a\n"}]))

    assert (objected.code, "The toll is negative." in objected.detail) == (
        "invalid_mod_settings",
        True,
    )
    assert (failed.code, "arithmetic" in failed.detail) == ("mod_failed", True)
    assert unnamed.code == "invalid_request"


@pytest.fixture
async def cold_site(tmp_path):
    """Its services have only the modules that they import themselves."""
    with running_site(tmp_path, warm=False) as site:
        async with site.closing:
            yield site


async def test_only_workers_load_lua(cold_site):
    site = cold_site
    game, players = await site.started_game(mods=await uploaded(site, counter=COUNTER, toll=TOLL))
    await play_turn(game, players, 1)
    await players[0].open_mod_session(game, "toll")

    def has_lua(process):
        return any("lupa" in region.path for region in process.memory_maps())

    services = [psutil.Process(site.process(name).pid) for name in ("orders", "resolver", "mods")]
    assert [has_lua(service) for service in services] == [False] * 3
    assert any(has_lua(worker) for worker in site.workers())


async def test_the_description_types_gestures_and_screens(site):
    document = (await site.http().get("/openapi.json")).json()

    events = document["paths"]["/v1/mod-sessions/{session}/events"]["post"]
    schemas = document["components"]["schemas"]
    assert "/Screen" in json.dumps(events["responses"]["200"])
    assert "/Widget" in json.dumps(schemas["Widget"]["properties"]["children"])
    assert "/Click" in json.dumps(schemas["ModEvent"]["properties"]["gesture"])
    assert schemas["Click"]["properties"]["type"]["enum"] == ["click"]
    assert "Reply" not in schemas
