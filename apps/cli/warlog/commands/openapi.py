"""`warlog openapi`."""

import json

from warlog_engine.catalog import Catalog
from warlog_orders.app import openapi_document
from warlog_orders.offers import schemas_of


def openapi(*, game_types: bool = False) -> None:
    """Print the OpenAPI document of the gateway. It needs no server.

    Parameters
    ----------
    game_types
        Print instead what that leaves open: the JSON Schemas of each installed game type.
    """
    if game_types:
        document = {name: schemas_of(each) for name, each in Catalog().newest_game_types().items()}
    else:
        document = openapi_document()
    print(json.dumps(document, indent=2))
