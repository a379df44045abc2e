"""The Litestar application."""

from functools import cache
from importlib.metadata import version
from typing import Any

from litestar import Litestar, Request, Response, Router, get
from litestar.datastructures import CacheControlHeader
from litestar.di import Provide
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme

from warlog_engine.archives import MAX_FILES
from warlog_engine.sent_json import MAX_BODY_BYTES
from warlog_orders.bodies import StrictRequest
from warlog_orders.console import console_routes
from warlog_orders.door import Door
from warlog_orders.errors import answer_error
from warlog_orders.etags import with_etags
from warlog_orders.gateway import Gateway, GatewayArg
from warlog_orders.openapi import complete
from warlog_orders.reference import PAGE_POLICY, reference_page
from warlog_orders.routes import (
    access,
    audits,
    catalogue,
    chat,
    commands,
    drafts,
    judges,
    links,
    lists,
    lobby,
    mods,
    paperwork,
    profiles,
    pushes,
    queries,
    server,
)
from warlog_orders.watching import Watching
from warlog_streams.cross_origin import cors_config
from warlog_streams.problems import unavailable

_NO_STORE = CacheControlHeader(no_store=True)


@get("/healthz", include_in_schema=False)
async def health(gateway: GatewayArg) -> str:
    if not gateway.store.connection.is_up:
        raise unavailable()
    return "ok"


@get("/v1/docs", include_in_schema=False, media_type="text/html")
async def read_reference(request: Request[Any, Any, Any]) -> Response[str]:
    return Response(_page_of(request.app), headers={"Content-Security-Policy": PAGE_POLICY})


@cache
def _page_of(app: Litestar) -> str:
    return reference_page(app.openapi_schema.to_schema())


def build_app(gateway: Gateway) -> Litestar:
    watching = Watching(gateway)
    app = Litestar(
        [*_routers(), read_reference, *console_routes(gateway.settings.console_dir), health],
        dependencies={
            "gateway": Provide(lambda: gateway, sync_to_thread=False),
            "caller": Provide(gateway.caller, sync_to_thread=False),
            "watcher": Provide(watching.watcher),
        },
        guards=[Door(gateway.identities, gateway.settings).admit, watching.keep_private],
        middleware=[with_etags],
        cors_config=cors_config(gateway.settings),
        request_class=StrictRequest,
        request_max_body_size=MAX_BODY_BYTES,
        multipart_form_part_limit=MAX_FILES,
        exception_handlers={Exception: answer_error},
        cache_control=_NO_STORE,
        logging_config=None,
        openapi_config=_openapi_config(),
    )
    complete(app)
    return app


def openapi_document() -> dict[str, Any]:
    """What `/v1/openapi.json` serves, from an application that is wired to nothing."""
    # Litestar takes an argument with no provider for a query parameter.
    unwired = {
        name: Provide(lambda: None, sync_to_thread=False)
        for name in ("gateway", "caller", "watcher")
    }
    app = Litestar(
        _routers(),
        dependencies=unwired,
        cache_control=_NO_STORE,
        logging_config=None,
        openapi_config=_openapi_config(),
    )
    complete(app)
    return app.openapi_schema.to_schema()


def _routers() -> list[Router]:
    groups = {
        "commands": commands,
        "queries": queries,
        "lobby": lobby,
        "links": links,
        "lists": lists,
        "profiles": profiles,
        "catalogue": catalogue,
        "drafts": drafts,
        "judges": judges,
        "paperwork": paperwork,
        "audits": audits,
        "mods": mods,
        "chat": chat,
        "pushes": pushes,
        "access": access,
        "server": server,
    }
    return [
        Router("/v1", route_handlers=module.ROUTES, tags=[tag]) for tag, module in groups.items()
    ]


def _openapi_config() -> OpenAPIConfig:
    return OpenAPIConfig(
        title="Warlog",
        version=version("warlog"),
        path="/v1",
        render_plugins=[JsonRenderPlugin()],
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, _method, _path: handler.handler_name,
        components=Components(security_schemes={"token": SecurityScheme("http", scheme="bearer")}),
        security=[{"token": []}],
    )
