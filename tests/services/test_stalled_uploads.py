import asyncio

import pytest

from warlog_events.refusal import RefusalError
from warlog_orders import replays


async def test_a_log_that_never_arrives_is_given_up(monkeypatch):
    monkeypatch.setattr(replays, "UPLOAD_LIMIT_S", 0)

    with pytest.raises(RefusalError) as refused:
        await replays.received(asyncio.Future())

    assert refused.value.code == "too_slow"
