"""What the API's three documents promise a client, and how a change breaks those promises."""

import json
import re
from pathlib import Path

from tests.compatibility.schemas import Comparison, resolved
from warlog_engine.catalog import Catalog
from warlog_notifier.asyncapi import asyncapi_document
from warlog_orders.app import openapi_document
from warlog_orders.offers import schemas_of

BASELINE = Path(__file__).parent / "baseline"
NAMES = ("openapi", "asyncapi", "game-types")

_METHODS = ("get", "put", "post", "delete", "patch")
_PROSE = ("description", "summary", "title")
_SENT_TO_A_GAME = ("settings", "map_options", "order", "action", "decision")


def current(name):
    if name == "game-types":
        document = {key: schemas_of(each) for key, each in Catalog().newest_game_types().items()}
    else:
        document = openapi_document() if name == "openapi" else asyncapi_document()
    return _without_prose(json.loads(json.dumps(document)))


def baseline(name):
    return json.loads((BASELINE / f"{name}.json").read_text())


def breaks(name, old, new):
    find = {"openapi": _in_openapi, "asyncapi": _in_asyncapi, "game-types": _in_game_types}[name]
    return sorted(set(find(old, new)))


def _without_prose(node):
    if isinstance(node, dict):
        kept = {k: v for k, v in node.items() if not (k in _PROSE and isinstance(v, str))}
        return {key: _without_prose(value) for key, value in kept.items()}
    return [*map(_without_prose, node)] if isinstance(node, list) else node


def _in_both(olds, news, place):
    """Yields the complaints about what is gone, and returns the pairs of what is not."""
    yield from (f"{place} {key}: is gone".strip() for key in olds if key not in news)
    return [(f"{place} {key}".strip(), olds[key], news[key]) for key in olds if key in news]


def _in_openapi(old, new):
    sent, read = Comparison(old, new, is_sent=True), Comparison(old, new, is_sent=False)
    for place, before, after in (yield from _in_both(_operations(old), _operations(new), "")):
        if before.get("operationId") != after.get("operationId"):
            yield f"{place}: the operationId has changed"
        yield from _in_security(before["security"], after["security"], place)
        yield from _in_request(sent, before, after, place)
        yield from _in_responses(read, before["responses"], after["responses"], place)
    schemes = (each.get("components", {}).get("securitySchemes", {}) for each in (old, new))
    for place, before, after in (yield from _in_both(*schemes, "security scheme")):
        if before != after:
            yield f"{place}: has changed"
    if [each for each in old.get("servers", ()) if each not in new.get("servers", ())]:
        yield "servers: an address is gone"


def _operations(document):
    """A path's parameters go by their position, since their names are not sent."""
    found = {}
    for path, item in document["paths"].items():
        names = re.findall(r"\{(.*?)\}", path)
        for method in item.keys() & _METHODS:
            parameters = {}
            for given in (*item.get("parameters", ()), *item[method].get("parameters", ())):
                each = resolved(given, document)
                name = each["name"].lower() if each["in"] == "header" else each["name"]
                key = names.index(name) if each["in"] == "path" else name
                parameters[f"{each['in']} {key}"] = each
            route = f"{method.upper()} {re.sub(r'[{].*?[}]', '{}', path)}"
            security = item[method].get("security", document.get("security")) or [{}]
            found[route] = {**item[method], "parameters": parameters, "security": security}
    return found


def _in_security(olds, news, place):
    def is_enough(held, needed):
        return all(name in held and set(roles) <= set(held[name]) for name, roles in needed.items())

    for held in olds:
        if not any(is_enough(held, needed) for needed in news):
            yield f"{place}: is no longer open to {held or 'everyone'}"


def _in_request(sent, before, after, place):
    olds, news = before["parameters"], after["parameters"]
    for where, old, new in (yield from _in_both(olds, news, place)):
        yield from sent.breaks(old.get("schema", {}), new.get("schema", {}), where)
    old_body, new_body = before.get("requestBody", {}), after.get("requestBody", {})
    for name, new in {**news, "body": new_body}.items():
        if new.get("required") and not {**olds, "body": old_body}.get(name, {}).get("required"):
            yield f"{place} {name}: is now required"
    yield from _in_content(sent, old_body, new_body, f"{place} body")


def _in_responses(read, olds, news, place):
    for status in news.keys() - olds.keys():
        # An error has the shape of `default`, but a client cannot guess what a new success means.
        if status.startswith(("2", "3")):
            yield f"{place} {status}: may now be sent"
    for where, before, after in (yield from _in_both(olds, news, place)):
        yield from _in_content(read, before, after, where)
        headers = (
            {k.lower(): v for k, v in each.get("headers", {}).items()} for each in (before, after)
        )
        for header, old, new in (yield from _in_both(*headers, f"{where} header")):
            yield from read.breaks(old.get("schema", {}), new.get("schema", {}), header)
            if old.get("required") and not new.get("required"):
                yield f"{header}: is no longer required"


def _in_content(comparison, before, after, place):
    contents = before.get("content", {}), after.get("content", {})
    for where, old, new in (yield from _in_both(*contents, place)):
        yield from comparison.breaks(old.get("schema", {}), new.get("schema", {}), where)


def _in_asyncapi(old, new):
    comparisons = {is_sent: Comparison(old, new, is_sent) for is_sent in (True, False)}
    news = _messages(new)
    for (is_sent, place), before in _messages(old).items():
        if (after := news.get((is_sent, place))) is None:
            yield f"{place}: is gone"
            continue
        for part in ("payload", "headers"):
            pair = before.get(part, {}), after.get(part, {})
            yield from comparisons[is_sent].breaks(*pair, f"{place} {part}")


def _messages(document):
    """By whether a client sends it, and by protocol, address and name."""
    found = {}
    for operation in document["operations"].values():
        is_sent = operation["action"] == "receive"
        for part, sends in ((operation, is_sent), (operation.get("reply"), not is_sent)):
            if part is None:
                continue
            channel = resolved(part["channel"], document)
            address = re.sub(r"\{.*?\}", "{}", channel["address"] or "the client's address")
            method = part.get("bindings", {}).get("http", {}).get("method", "")
            for server in channel.get("servers") or document["servers"].values():
                way = f"{resolved(server, document)['protocol']} {method}".strip()
                for message in part["messages"]:
                    name = message["$ref"].rpartition("/")[2]
                    found[sends, f"{way} {address} {name}"] = resolved(message, document)
    return found


def _in_game_types(old, new):
    for game_type, olds, news in (yield from _in_both(old, new, "")):
        for place, before, after in (yield from _in_both(olds, news, game_type)):
            is_sent = place.endswith(_SENT_TO_A_GAME)
            if before is not None:
                comparison = Comparison(before, after, is_sent)
                yield from comparison.breaks(before, False if after is None else after, place)
