"""The size of what an order carries for the mods, which its type alone cannot bound."""

import msgspec

from warlog_games.conquest.limits import DEEPEST_PAYLOAD, LONGEST_PAYLOAD
from warlog_games.conquest.orders import CustomOrder, CustomPlay

SIZE_RULE = f"takes up to {LONGEST_PAYLOAD} characters of JSON, nested up to {DEEPEST_PAYLOAD} deep"


def payload_fits(order: CustomOrder | CustomPlay) -> bool:
    payload = order.payload
    return isinstance(payload, str) or (is_shallow(payload) and _is_short(payload))


def hints_fit(order: CustomOrder | CustomPlay) -> bool:
    return order.hints is None or _is_short(order.hints)


def _is_short(value: object) -> bool:
    return len(msgspec.json.encode(value).decode()) <= LONGEST_PAYLOAD


def is_shallow(value: object, depth: int = DEEPEST_PAYLOAD) -> bool:
    """A payload that could only just be decoded would be too deep to store inside an event."""
    if not isinstance(value, dict | list):
        return True
    members = value.values() if isinstance(value, dict) else value
    return depth > 0 and all(is_shallow(member, depth - 1) for member in members)
