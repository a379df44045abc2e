"""`warlog asyncapi`."""

import json

from warlog_notifier.asyncapi import asyncapi_document


def asyncapi() -> None:
    """Print the AsyncAPI document of the feeds and webhooks. It needs no server."""
    print(json.dumps(asyncapi_document(), indent=2))
