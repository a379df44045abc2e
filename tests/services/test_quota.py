import pytest

from tests.engine.chamber import Chamber
from warlog_engine import RefusalError
from warlog_events.inputs import Request
from warlog_streams.quota import Quota


def request(name, account="red"):
    return Request(name, account, name)


def test_requests_count_before_the_resolver_has_folded_them_and_a_retry_counts_once():
    chamber, quota = Chamber(), Quota(per_turn=3)
    chamber.bid("red", 1)
    for name in ("a", "b", "b"):
        quota.spend(chamber.game, request(name), at_ms=0)

    with pytest.raises(RefusalError, match="3 requests a turn"):
        quota.spend(chamber.game, request("c"), at_ms=0)
    quota.spend(chamber.game, request("c", account="blue"), at_ms=0)


def test_a_seat_that_has_used_up_its_quota_gets_another_request_each_minute():
    chamber, quota = Chamber(), Quota(per_turn=1)
    chamber.bid("red", 99)

    with pytest.raises(RefusalError):
        quota.spend(chamber.game, request("a"), at_ms=59_999)
    quota.spend(chamber.game, request("a"), at_ms=60_000)
