"""The AsyncAPI document of all feeds and webhooks, made from the types that they carry."""

from collections.abc import Iterable
from importlib.metadata import version
from typing import Any, get_args

import msgspec

from warlog_engine.told import Problem, Update
from warlog_engine.told_chat import ChatUpdate
from warlog_engine.told_commands import CommandReply, SocketCommand
from warlog_engine.told_feeds import Subscribed, Subscription
from warlog_engine.told_live import ControlRefused, LiveFrame, NumberedControl
from warlog_engine.told_notifications import Notified
from warlog_engine.told_webhooks import DiscordMessage, WebhookPayload

_Json = dict[str, Any]

_FEEDS: dict[str, tuple[str, str, tuple[type, ...]]] = {
    "game": (
        "/v1/feeds/games/{game}",
        "A game's updates under the reader's fog, until it is over.",
        get_args(Update),
    ),
    "chat": (
        "/v1/feeds/games/{game}/chat",
        "What the reader may see of a game's chat.",
        (Subscribed, *get_args(ChatUpdate)),
    ),
    "live": (
        "/v1/feeds/games/{game}/live",
        "A frame after each batch of a live game's ticks. Only over a WebSocket, with no cursor.",
        (LiveFrame, ControlRefused),
    ),
    "account": (
        "/v1/feeds/me",
        "Notifications from all of the reader's games.",
        (Subscribed, Notified),
    ),
}
_TRANSPORTS = (
    "Over a WebSocket, send a Subscription first. As server-sent events, give `ticket` and `cursor`"
    " in the query, or the headers `Authorization` and `Last-Event-ID`; a Problem is then an event"
    " named `problem`, and an event named `end` follows a game's last update."
)
_SIGNED_HEADERS = {
    "webhook-id": "The notification's id, the same in each try.",
    "webhook-timestamp": "The time of this try, in seconds since 1970.",
    "webhook-signature": "`v1,` and the HMAC-SHA256 of `id.timestamp.body`, in base64.",
}


def asyncapi_document() -> _Json:
    posted = (WebhookPayload, DiscordMessage)
    commands, replies = get_args(SocketCommand), get_args(CommandReply)
    pushed = (kind for _, _, kinds in _FEEDS.values() for kind in kinds)
    kinds = list(
        dict.fromkeys(
            (Subscription, NumberedControl, *commands, *replies, Problem, *pushed, *posted)
        )
    )
    payloads, schemas = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    messages = {
        kind.__name__: {"payload": payload, **({"headers": _headers()} if kind in posted else {})}
        for kind, payload in zip(kinds, payloads, strict=True)
    }
    channels = {name: _feed_channel(*feed) for name, feed in _FEEDS.items()}
    channels["webhook"] = {
        "address": None,
        "description": "The address that was given to `POST /v1/webhooks`.",
        "servers": [_ref("servers", "http")],
        "messages": _messages(posted),
    }
    operations = {"post_webhook": _operation("send", "webhook", posted)}
    operations["post_webhook"]["bindings"] = {"http": {"method": "POST"}}
    for name, (_, _, carried) in _FEEDS.items():
        operations[f"subscribe_to_{name}"] = _operation("receive", name, [Subscription])
        operations[f"push_{name}"] = _operation("send", name, [*carried, Problem])
    channels["game"]["messages"] |= _messages([*commands, *replies])
    operations["command"] = _operation("receive", "game", commands) | {
        "description": "Only over a WebSocket. Each command gets one reply, with its key.",
        "reply": {
            "channel": _ref("channels", "game"),
            "messages": _operation("send", "game", replies)["messages"],
        },
    }
    channels["live"]["messages"] |= _messages([NumberedControl])
    channels["live"]["servers"] = [_ref("servers", "ws")]
    operations["control"] = _operation("receive", "live", [NumberedControl])
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Warlog pushes",
            "version": version("warlog"),
            "description": _TRANSPORTS,
        },
        "defaultContentType": "application/json",
        "servers": {protocol: _server(protocol) for protocol in ("ws", "http")},
        "channels": channels,
        "operations": operations,
        "components": {"messages": messages, "schemas": _in_draft_7(schemas)},
    }


def _feed_channel(address: str, description: str, kinds: Iterable[type]) -> _Json:
    parameters = {"parameters": {"game": {"description": "A game's id."}}}
    return {
        "address": address,
        "description": description,
        "messages": _messages([Subscription, *kinds, Problem]),
        **(parameters if "{game}" in address else {}),
    }


def _messages(kinds: Iterable[type]) -> _Json:
    return {kind.__name__: _ref("components", "messages", kind.__name__) for kind in kinds}


def _operation(action: str, channel: str, kinds: Iterable[type]) -> _Json:
    messages = [_ref("channels", channel, "messages", kind.__name__) for kind in kinds]
    return {"action": action, "channel": _ref("channels", channel), "messages": messages}


def _server(protocol: str) -> _Json:
    variables = {"host": {"default": "127.0.0.1:8080"}}
    return {"host": "{host}", "protocol": protocol, "variables": variables}


def _headers() -> _Json:
    fields = {name: {"type": "string", "description": of} for name, of in _SIGNED_HEADERS.items()}
    return {"type": "object", "properties": fields, "required": list(fields)}


def _ref(*path: str) -> _Json:
    return {"$ref": "/".join(("#", *path))}


def _in_draft_7(value: Any) -> Any:
    """AsyncAPI's schemas name a union's tag with a string, where OpenAPI's have an object."""
    if isinstance(value, list):
        return [_in_draft_7(each) for each in value]
    if not isinstance(value, dict):
        return value
    schema = {key: _in_draft_7(each) for key, each in value.items()}
    if "propertyName" in schema.get("discriminator", ()):
        schema["discriminator"] = schema["discriminator"]["propertyName"]
    return schema
