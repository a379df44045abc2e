"""`warlog openapi`."""

import json

from warlog_orders.app import openapi_document


def openapi() -> None:
    """Print the OpenAPI document of the gateway. It needs no server."""
    print(json.dumps(openapi_document(), indent=2))
