"""What the services make of each other's silence."""

from warlog_resolver.ownership import Peers
from warlog_streams.uptime import Beats, Uptime


def beating(*times_ms):
    beats = Beats()
    for at_ms in times_ms:
        beats = beats.with_beat(at_ms)
    return beats


def test_the_silence_of_any_needed_service_is_an_outage_and_overlaps_count_once():
    uptime = Uptime(
        gateways=beating(1000, 9000, 10_000, 13_000),
        resolvers=beating(5000, 11_000),
        notifiers=beating(20_000, 24_000),
    )

    assert uptime.outages == [(1000, 11_000), (20_000, 24_000)]


def test_no_deadline_passes_once_a_beat_is_overdue_although_it_is_no_outage_yet():
    uptime = Uptime(beating(10_000), beating(10_000), beating(9000))

    assert (uptime.is_down(10_400), uptime.is_down(10_600)) == (False, True)


def test_a_notifier_that_has_never_run_is_not_waited_for():
    assert not Uptime(beating(10_000), beating(10_000)).is_down(10_400)


def test_a_resolver_takes_over_as_soon_as_anothers_heartbeat_has_expired():
    peers = Peers("a", now_s=0)

    assert peers.living(["a", "b"], 0.25) == {"a", "b"}
    assert peers.living(["a"], 0.5) == {"a"}


def test_after_an_election_a_resolver_lets_the_others_beat_again_before_it_takes_over():
    peers = Peers("a", now_s=0)
    peers.living(["a", "b", "c"], 0.25)

    assert peers.living(["a"], 7) == {"a", "b", "c"}
    assert peers.living(["a", "b"], 8) == {"a", "b", "c"}
    assert peers.living(["a", "b"], 8.75) == {"a", "b"}
