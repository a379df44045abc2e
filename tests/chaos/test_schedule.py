from chaos.cluster import NODES, REPLICAS
from chaos.schedule import LEADER_DEATH, RESOLVER_DEATH, draw_schedule
from chaos.tables import CLOCK_S

HARMS = {"kill", "stop", "pause", "reset", "silent"}


def faults_of(seed, count=120):
    return [fault for faults in draw_schedule(seed, count) for fault in faults]


def test_a_seed_decides_the_faults_and_a_longer_run_begins_with_the_shorter():
    assert faults_of(7)[:33] == faults_of(7, 33)
    assert faults_of(7) != faults_of(8)
    assert len(faults_of(7, 33)) == 33


def test_a_full_run_does_every_harm_to_every_part_and_has_an_outage_of_each():
    faults = faults_of(1)

    for part in (*REPLICAS.values(), NODES):
        single = [each for each in faults if len(each.targets) == 1 and each.targets[0] in part]
        assert {each.harm for each in single} == HARMS
        assert any(each.is_outage and each.targets == part for each in faults)
    assert any(each.is_outage and each.hold_s > CLOCK_S for each in faults)
    assert {each.benchmark for each in faults} == {None, LEADER_DEATH, RESOLVER_DEATH}


def test_only_a_declared_outage_takes_out_more_than_one_of_a_kind():
    for faults in draw_schedule(3, 1000):
        kinds = [t.partition("-")[0] for each in faults if not each.is_outage for t in each.targets]
        assert len(kinds) == len(set(kinds))
