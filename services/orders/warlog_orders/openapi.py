"""What Litestar cannot read off the handlers: our problems, and some of the bodies."""

from typing import Any

import msgspec
from litestar.openapi.spec import (
    OpenAPI,
    OpenAPIMediaType,
    OpenAPIResponse,
    OpenAPIType,
    Reference,
    RequestBody,
    Schema,
)

from warlog_engine.told import Problem
from warlog_streams.problems import PROBLEM_MEDIA_TYPE

_BODY_IS_OPTIONAL = ("join_game", "resume_game")
_SCHEMAS = "#/components/schemas/{name}"


def complete(document: OpenAPI) -> None:
    schemas: dict[str, Any] = document.components.schemas
    schemas.update(msgspec.json.schema_components([Problem], ref_template=_SCHEMAS)[1])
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
            if operation.operation_id == "upload_map":
                operation.request_body = _map_upload()
            if operation.operation_id in _BODY_IS_OPTIONAL:
                assert isinstance(operation.request_body, RequestBody)
                operation.request_body.required = False


def _map_upload() -> RequestBody:
    file = Schema(type=OpenAPIType.STRING, content_media_type="application/octet-stream")
    form = Schema(
        type=OpenAPIType.OBJECT, properties={"map": file, "drawing": file}, required=["map"]
    )
    content = {
        "application/octet-stream": OpenAPIMediaType(schema=file),
        "multipart/form-data": OpenAPIMediaType(schema=form),
    }
    return RequestBody(content, required=True)
