"""The API keeps what its baseline promises, and the check notices each way of not doing so."""

import json

import pytest

from tests.compatibility.contracts import NAMES, baseline, breaks, current

GONE = object()
TEXT, NUMBER = {"type": "string"}, {"type": "integer"}


@pytest.mark.filterwarnings("ignore::litestar.exceptions.LitestarDeprecationWarning")
@pytest.mark.parametrize("name", NAMES)
def test_nothing_breaks_a_client_of_the_baseline(name):
    assert breaks(name, baseline(name), current(name)) == []


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def kind(tag):
    return {"type": "object", "properties": {"type": {"enum": [tag]}, "n": NUMBER}}


def shape(name):
    fields = {
        "name": {"type": "string", "maxLength": 10, "pattern": "^a"},
        "count": {"type": "integer", "minimum": 1, "default": 1},
        "colour": {"enum": ["red", "blue"]},
        "note": {"anyOf": [TEXT, {"type": "null"}]},
        "steps": {"type": "array", "items": {"anyOf": [kind("go"), kind("stop")]}},
        "by_seat": {"type": "object", "additionalProperties": NUMBER},
        "pair": {"type": "array", "prefixItems": [NUMBER, TEXT]},
        "next": ref(name),
    }
    return {"type": "object", "properties": fields, "required": ["name"]}


SCHEMAS = {"Sent": shape("Sent"), "Read": shape("Read")}
OPERATION = {
    "operationId": "play",
    "security": [{"token": ["player"]}, {"token": ["judge"]}],
    "parameters": [
        {"name": "game", "in": "path", "required": True, "schema": TEXT},
        {"name": "seat", "in": "query", "schema": NUMBER},
    ],
    "requestBody": {"content": {"json": {"schema": ref("Sent")}}},
    "responses": {
        "200": {
            "headers": {"ETag": {"schema": TEXT, "required": True}},
            "content": {"json": {"schema": ref("Read")}},
        }
    },
}
FEED = {"$ref": "#/channels/feed"}
DOCUMENTS = {
    "openapi": {
        "paths": {"{game}": {"post": OPERATION}},
        "components": {"schemas": SCHEMAS, "securitySchemes": {"token": {"scheme": "bearer"}}},
    },
    "asyncapi": {
        "servers": {"ws": {"protocol": "ws"}, "http": {"protocol": "http"}},
        "channels": {"feed": {"address": "/feed"}},
        "operations": {
            "take": {"action": "receive", "channel": FEED, "messages": [{"$ref": "#/all/In"}]},
            "push": {"action": "send", "channel": FEED, "messages": [{"$ref": "#/all/Out"}]},
        },
        "all": {"In": {"payload": ref("Sent")}, "Out": {"payload": ref("Read")}},
        "components": {"schemas": SCHEMAS},
    },
    "game-types": {"war": {"order": kind("go"), "view": kind("map"), "map_options": None}},
}
POST = "paths/{game}/post"


def breaks_of(name, path, value):
    old, new = (json.loads(json.dumps(DOCUMENTS[name])) for _ in range(2))
    *parents, last = [
        int(part) if len(part) == 1 and part.isdigit() else part for part in path.split("/")
    ]
    node = new
    for part in parents:
        node = node[part]
    if value is GONE:
        del node[last]
    elif last == "+":
        node.append(value)
    else:
        node[last] = value
    return breaks(name, old, new)


@pytest.mark.parametrize("name", ["openapi", "asyncapi"])
@pytest.mark.parametrize(
    ("path", "value", "if_sent", "if_read"),
    [
        ("properties/extra", TEXT, None, None),
        ("properties/count", GONE, "count: is gone", "count: is gone"),
        ("properties/name/type", "integer", "string is no longer", "integer may now"),
        ("properties/count/type", "number", None, "number may now"),
        ("required/+", "count", "now required", None),
        ("required/0", GONE, None, "no longer required"),
        ("properties/colour/enum/+", "green", None, "green may now"),
        ("properties/colour/enum/1", GONE, "blue is no longer", None),
        ("properties/colour", TEXT, None, "any value may now"),
        ("properties/note", TEXT, "None is no longer", None),
        ("properties/name/type", ["string", "null"], None, "may now be sent"),
        ("properties/note", {}, None, "anything may now"),
        ("properties/name/maxLength", 9, "maxLength went", None),
        ("properties/name/maxLength", 11, None, "maxLength went"),
        ("properties/count/minimum", 2, "minimum went", None),
        ("properties/count/maximum", 5, "maximum went", None),
        ("properties/name/pattern", "^b", "pattern has", "pattern has"),
        ("properties/name/pattern", GONE, None, "pattern has"),
        ("properties/count/multipleOf", 2, "multipleOf has", None),
        ("properties/count/default", 2, "default has", None),
        ("properties/steps/items/anyOf/+", kind("wait"), None, None),
        ("properties/steps/items/anyOf/1", GONE, "stop is no longer", "stop is gone"),
        ("properties/steps/items/anyOf/1/properties/n", GONE, "<stop>.n: is", "<stop>.n: is"),
        ("properties/by_seat/additionalProperties", TEXT, "by_seat[]", "by_seat[]"),
        ("properties/pair/prefixItems/1", NUMBER, "pair[1]", "pair[1]"),
        ("properties/pair/prefixItems/+", NUMBER, "prefixItems has", "prefixItems has"),
        ("additionalProperties", False, "no longer taken", None),
    ],
)
def test_a_schemas_change_is_judged_by_its_direction(name, path, value, if_sent, if_read):
    for schema, expected in (("Sent", if_sent), ("Read", if_read)):
        found = breaks_of(name, f"components/schemas/{schema}/{path}", value)

        assert all(expected in each for each in found) and found if expected else found == []


@pytest.mark.parametrize(
    ("name", "path", "value", "expected"),
    [
        ("openapi", "paths/{game}", GONE, "POST {}: is gone"),
        ("openapi", POST, GONE, "POST {}: is gone"),
        ("openapi", f"{POST}/operationId", "act", "operationId has changed"),
        ("openapi", f"{POST}/security/1", GONE, "no longer open to {'token': ['judge']}"),
        ("openapi", f"{POST}/parameters/1", GONE, "query seat: is gone"),
        ("openapi", f"{POST}/parameters/1/in", "header", "query seat: is gone"),
        ("openapi", f"{POST}/parameters/1/required", True, "query seat: is now required"),
        ("openapi", f"{POST}/parameters/1/schema", TEXT, "integer is no longer taken"),
        ("openapi", f"{POST}/parameters/+", {"name": "a", "in": "query", "required": 1}, "a: is"),
        ("openapi", f"{POST}/requestBody/required", True, "body: is now required"),
        ("openapi", f"{POST}/requestBody/content/json", GONE, "body json: is gone"),
        ("openapi", f"{POST}/responses/200", GONE, "200: is gone"),
        ("openapi", f"{POST}/responses/202", {}, "202: may now be sent"),
        ("openapi", f"{POST}/responses/200/content/json", GONE, "200 json: is gone"),
        ("openapi", f"{POST}/responses/200/headers/ETag", GONE, "etag: is gone"),
        ("openapi", f"{POST}/responses/200/headers/ETag/required", False, "no longer required"),
        ("openapi", "components/securitySchemes/token/scheme", "basic", "token: has changed"),
        ("asyncapi", "channels/feed/address", "/news", "ws /feed Out: is gone"),
        ("asyncapi", "servers/http", GONE, "http /feed Out: is gone"),
        ("asyncapi", "operations/take", GONE, "In: is gone"),
        ("asyncapi", "operations/push/messages/0", GONE, "Out: is gone"),
        ("asyncapi", "operations/push/action", "receive", "Out: is gone"),
        ("game-types", "war", GONE, "war: is gone"),
        ("game-types", "war/order/required", ["n"], "n: is now required"),
        ("game-types", "war/view/properties/n", GONE, "n: is gone"),
    ],
)
def test_each_break_of_a_route_or_a_feed_is_found(name, path, value, expected):
    assert [each for each in breaks_of(name, path, value) if expected in each]


@pytest.mark.parametrize(
    ("name", "path", "value"),
    [
        ("openapi", "paths/other", {"get": {"responses": {}}}),
        ("openapi", "paths/{game}/put", OPERATION),
        ("openapi", f"{POST}/parameters/+", {"name": "limit", "in": "query"}),
        ("openapi", f"{POST}/security", [{"token": []}]),
        ("openapi", f"{POST}/security", []),
        ("openapi", f"{POST}/requestBody/content/csv", {}),
        ("openapi", f"{POST}/responses/409", {}),
        ("openapi", f"{POST}/responses/200/headers/Age", {}),
        ("openapi", f"{POST}/responses/200/content/json/schema", shape("Read")),
        ("asyncapi", "channels/other", {"address": "/other"}),
        ("asyncapi", "operations/push/messages/+", {"$ref": "#/all/In"}),
        ("game-types", "peace", {"order": kind("sign")}),
        ("game-types", "war/map_options", {"type": "object"}),
    ],
)
def test_additions_break_nobody(name, path, value):
    assert breaks_of(name, path, value) == []
