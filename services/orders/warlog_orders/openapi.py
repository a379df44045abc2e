"""What Litestar cannot read off the handlers: our problems, and some of the bodies."""

from collections.abc import Iterator
from typing import Any, get_args

import msgspec
from litestar import Litestar
from litestar.openapi.spec import (
    OpenAPI,
    OpenAPIMediaType,
    OpenAPIResponse,
    OpenAPIType,
    Reference,
    RequestBody,
    Schema,
)
from litestar.routes import HTTPRoute

from warlog_engine.documents import MEDIA_TYPES
from warlog_engine.told import Problem
from warlog_orders.roles import roles_for
from warlog_streams.problems import CODES_BY_STATUS, PROBLEM_MEDIA_TYPE

_BODY_IS_OPTIONAL = ("fork_game", "join_game", "resume_game", "add_bot", "issue_link")
_SCHEMAS = "#/components/schemas/{name}"
_NOT_MODIFIED = OpenAPIResponse("The `ETag` is one of those in `If-None-Match`.")
_FILE = Schema(type=OpenAPIType.STRING, content_media_type="application/octet-stream")


def complete(app: Litestar) -> None:
    document = app.openapi_schema
    schemas: dict[str, Any] = document.components.schemas
    # Litestar's own get tuples and `Any | None` wrong, and lose the limits of a list's items.
    structs = dict.fromkeys([Problem, *_structs_of(app)])
    schemas.update(msgspec.json.schema_components(structs, ref_template=_SCHEMAS)[1])
    # No enum, since a game type may add codes of its own.
    known_codes = sorted(code for codes in CODES_BY_STATUS.values() for code in codes)
    schemas["Problem"]["properties"]["code"]["examples"] = known_codes
    problem = OpenAPIMediaType(schema=Reference(_SCHEMAS.format(name="Problem")))
    refused = OpenAPIResponse(
        "A problem with a stable `code`.", None, {PROBLEM_MEDIA_TYPE: problem}
    )
    for path in (document.paths or {}).values():
        for operation in filter(None, (path.get, path.post, path.put, path.delete)):
            answers = {
                code: each for code, each in (operation.responses or {}).items() if code < "4"
            }
            operation.responses = {**answers, "default": refused}
            if operation.operation_id == "list_games":
                # It shares its path, and so its router, with a command.
                operation.tags = ["lists"]
            if operation.operation_id == "upload_map":
                operation.request_body = _file_upload("map")
            if operation.operation_id == "preview_import":
                operation.request_body = _file_upload("file")
            if operation.operation_id == "replay_log":
                operation.request_body = _body({"application/jsonl": _FILE})
            if operation.operation_id == "upload_mod":
                operation.request_body = _mod_upload()
            if operation.operation_id == "get_document":
                content = {kind: OpenAPIMediaType() for kind in MEDIA_TYPES.values()}
                operation.responses["200"] = OpenAPIResponse("The document.", None, content)
            if operation.operation_id in _BODY_IS_OPTIONAL:
                assert isinstance(operation.request_body, RequestBody)
                operation.request_body.required = False
    _describe_access(document)


def _structs_of(app: Litestar) -> Iterator[type]:
    for route in app.routes:
        for handler in route.route_handlers if isinstance(route, HTTPRoute) else ():
            signature = handler.parsed_fn_signature
            typed = filter(None, (signature.parameters.get("data"), signature.return_type))
            others = [spec.data_container for spec in (handler.responses or {}).values()]
            for hint in (*(each.annotation for each in typed), *others):
                yield from _structs_in(hint)


def _structs_in(hint: Any) -> Iterator[type]:
    if isinstance(hint, msgspec.StructMeta):
        yield hint
    for part in get_args(hint):
        yield from _structs_in(part)


def _describe_access(document: OpenAPI) -> None:
    """The roles of each route, and that a read can be answered from the caller's cache."""
    for address, path in (document.paths or {}).items():
        for method in ("get", "post", "put", "delete"):
            if operation := getattr(path, method):
                anonymous: list[Any] = [{}] if {} in (operation.security or ()) else []
                roles = roles_for(operation.operation_id, method.upper(), address)
                operation.security = anonymous + [{"token": [role]} for role in roles]
                if method == "get":
                    operation.responses["304"] = _NOT_MODIFIED


def _file_upload(main: str) -> RequestBody:
    options = Schema(type=OpenAPIType.STRING, content_media_type="application/json")
    form = _object({main: _FILE, "companion": _FILE, "options": options}, required=main)
    return _body({"application/octet-stream": _FILE, "multipart/form-data": form})


def _mod_upload() -> RequestBody:
    form = _object({"files": Schema(type=OpenAPIType.ARRAY, items=_FILE)}, required="files")
    base64 = Schema(type=OpenAPIType.STRING, content_encoding="base64")
    by_path = Schema(type=OpenAPIType.OBJECT, additional_properties=base64)
    json = _object({"files": by_path}, required="files")
    return _body({"application/zip": _FILE, "multipart/form-data": form, "application/json": json})


def _object(properties: dict[str, Schema | Reference], required: str) -> Schema:
    return Schema(type=OpenAPIType.OBJECT, properties=properties, required=[required])


def _body(schemas: dict[str, Schema]) -> RequestBody:
    content = {kind: OpenAPIMediaType(schema=schema) for kind, schema in schemas.items()}
    return RequestBody(content, required=True)
