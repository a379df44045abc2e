"""The Litestar application."""

from importlib.metadata import version

from litestar import Litestar, Router, get
from litestar.datastructures import CacheControlHeader
from litestar.di import Provide
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme

from warlog_orders.bodies import MAX_BODY_BYTES, StrictRequest
from warlog_orders.errors import answer_error
from warlog_orders.gateway import Gateway, GatewayArg
from warlog_orders.openapi import complete
from warlog_orders.routes import commands, queries, server
from warlog_streams.problems import unavailable


@get("/healthz", include_in_schema=False)
async def health(gateway: GatewayArg) -> str:
    if not gateway.store.connection.is_up:
        raise unavailable()
    return "ok"


def build_app(gateway: Gateway) -> Litestar:
    routers = [
        Router("/v1", route_handlers=module.ROUTES, tags=[tag])
        for tag, module in (("commands", commands), ("queries", queries), ("server", server))
    ]
    app = Litestar(
        [*routers, health],
        dependencies={
            "gateway": Provide(lambda: gateway, sync_to_thread=False),
            "caller": Provide(gateway.caller, sync_to_thread=False),
        },
        request_class=StrictRequest,
        request_max_body_size=MAX_BODY_BYTES,
        exception_handlers={Exception: answer_error},
        cache_control=CacheControlHeader(no_store=True),
        logging_config=None,
        openapi_config=OpenAPIConfig(
            title="Warlog",
            version=version("warlog"),
            path="/v1",
            render_plugins=[JsonRenderPlugin()],
            use_handler_docstrings=True,
            operation_id_creator=lambda handler, _method, _path: handler.handler_name,
            components=Components(
                security_schemes={"token": SecurityScheme("http", scheme="bearer")}
            ),
            security=[{"token": []}],
        ),
    )
    complete(app.openapi_schema)
    return app
