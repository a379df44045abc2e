"""The OpenAPI document as one page, with no script and nothing to fetch, so it reads offline."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

Json = Mapping[str, Any]

PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'"

_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 60rem; margin: auto; padding: 1rem; overflow-wrap: anywhere }
nav a { margin-right: 1rem }
section { border-top: 1px solid #8886; padding-bottom: .5rem }
section:target { background: #8882 }
table { border-collapse: collapse; width: 100%; table-layout: fixed }
th, td { text-align: left; vertical-align: top; padding: .15rem .5rem .15rem 0 }
th { font-weight: normal; width: 28% }
caption { text-align: left; font-weight: bold; padding-top: .5rem }
h3, th { font-family: ui-monospace, monospace; font-size: .95rem }
small { opacity: .8 }
"""
_BOUNDS = (
    *("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"),
    *("pattern", "default", "contentMediaType"),
)


def reference_page(document: Json) -> str:
    title = escape(f"{document['info']['title']} {document['info']['version']} API")
    groups = defaultdict(list)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            groups[escape(operation["tags"][0])].append(_operation(method, path, operation))
    schemas = sorted(document["components"]["schemas"].items())
    groups["schemas"] = [_named_schema(name, schema) for name, schema in schemas]
    links = " ".join(f'<a href="#{name}">{name}</a>' for name in groups)
    body = "".join(f'<h2 id="{name}">{name}</h2>{"".join(parts)}' for name, parts in groups.items())
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1>"
        '<p>Made from <a href="openapi.json">openapi.json</a>. A star marks what is required.</p>'
        f"<nav>{links}</nav><main>{body}</main></html>"
    )


def _operation(method: str, path: str, operation: Json) -> str:
    parameters = [
        (_label(each["name"], each.get("required")), f"{each['in']}: {_field(each['schema'])}")
        for each in operation.get("parameters", ())
    ]
    answers = [
        (escape(status), "<br>".join(f"{kind}: {shape}" for kind, shape in _contents(answer)))
        for status, answer in operation["responses"].items()
    ]
    roles = " or ".join(role for each in operation["security"] for role in each.get("token", ()))
    access = "No token is needed." if {} in operation["security"] else f"Role: {roles}."
    return (
        f'<section id="{escape(operation["operationId"])}"><h3>{method.upper()} {escape(path)}</h3>'
        f"<p>{_prose(operation.get('description', ''))} <small>{access}</small></p>"
        + _table("Parameters", parameters)
        + _table("Body", list(_contents(operation.get("requestBody", {}))))
        + _table("Answers", answers)
        + "</section>"
    )


def _contents(body: Json) -> Iterator[tuple[str, str]]:
    for media_type, content in body.get("content", {}).items():
        yield escape(media_type), _shape(content.get("schema", {}))


def _named_schema(name: str, schema: Json) -> str:
    fields = [
        (_label(field, field in schema.get("required", ())), _field(shape))
        for field, shape in schema.get("properties", {}).items()
    ]
    return (
        f'<section id="{escape(name)}"><h3>{escape(name)}</h3>'
        f"<p>{_prose(schema.get('description', ''))}</p>"
        f"{_table('Fields', fields) or _shape(schema)}</section>"
    )


def _field(schema: Json) -> str:
    return f"{_shape(schema)} {_prose(schema.get('description', ''))}"


def _shape(schema: Json) -> str:
    bounds = ", ".join(f"{name} {json.dumps(schema[name])}" for name in _BOUNDS if name in schema)
    return _type(schema) + (f" <small>({escape(bounds)})</small>" if bounds else "")


def _type(schema: Json) -> str:
    if "$ref" in schema:
        name = escape(schema["$ref"].rpartition("/")[2])
        return f'<a href="#{name}">{name}</a>'
    if choices := schema.get("oneOf") or schema.get("anyOf"):
        return " or ".join(map(_shape, choices))
    if values := [schema["const"]] if "const" in schema else schema.get("enum"):
        return " or ".join(f"<code>{escape(json.dumps(value))}</code>" for value in values)
    if fields := schema.get("properties"):
        shown = (f"{escape(name)}: {_shape(shape)}" for name, shape in fields.items())
        return f"{{{', '.join(shown)}}}"
    if isinstance(items := schema.get("items"), dict):
        return f"list of {_shape(items)}"
    if isinstance(entries := schema.get("additionalProperties"), dict):
        return f"object of {_shape(entries)}"
    named = schema.get("type", "any")
    return escape(named if isinstance(named, str) else " or ".join(named))


def _label(name: str, is_required: bool | None) -> str:
    return escape(name) + ("*" if is_required else "")


def _prose(text: str) -> str:
    parts = escape(text).split("`")
    return "".join(f"<code>{part}</code>" if at % 2 else part for at, part in enumerate(parts))


def _table(caption: str, rows: list[tuple[str, str]]) -> str:
    cells = "".join(f'<tr><th scope="row">{name}</th><td>{text}</td></tr>' for name, text in rows)
    return f"<table><caption>{caption}</caption>{cells}</table>" if rows else ""
