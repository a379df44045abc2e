"""Serving a folder of static files as the web console."""

from pathlib import Path

from litestar import Response, get
from litestar.datastructures import CacheControlHeader
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler

_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    # With trusted types and no policy, the browser refuses to parse any string as markup.
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'; "
    "object-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
    "X-Content-Type-Options": "nosniff",
}


def console_routes(folder: Path | None) -> list[HTTPRouteHandler]:
    if folder is None:
        return []
    found = (path for path in folder.rglob("*") if path.suffix in _MEDIA_TYPES)
    files = {f"/{path.relative_to(folder).as_posix()}": path for path in found}

    @get(
        ["/", "/console/{name:path}"],
        include_in_schema=False,
        sync_to_thread=False,
        cache_control=CacheControlHeader(no_cache=True),
    )
    def read_console(name: str = "/index.html") -> Response[bytes]:
        if (file := files.get(name)) is None:
            raise NotFoundException
        return Response(file.read_bytes(), media_type=_MEDIA_TYPES[file.suffix], headers=_HEADERS)

    return [read_console]
