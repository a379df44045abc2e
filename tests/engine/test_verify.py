import re

import pytest
from msgspec.structs import replace

from tests.engine.chamber import CATALOG, PLAYERS, Chamber
from tests.plugins.council import BID_THAT_BREAKS_THE_RULES, Bid
from tests.plugins.council_mods import Generous
from warlog_engine.catalog import Catalog
from warlog_engine.disclosed import DisclosedKeys
from warlog_engine.fold import link_key
from warlog_engine.game import evolve
from warlog_engine.offline_log import OfflineLog
from warlog_engine.verify import verify
from warlog_events.chain import Signer, first_link, next_link, receipt_of
from warlog_events.export import LogError
from warlog_events.inputs import Join, Start
from warlog_events.outcomes import Outcome, Refused, Resolved
from warlog_events.record import decode, embed, encode


@pytest.fixture(scope="module", params=["finished", "running"])
def log(request):
    chamber = Chamber(Generous, rounds=2)
    chamber.bid("red", 99)
    chamber.play_round()
    return (chamber.play_to_the_end() if request.param == "finished" else chamber).log.export()


def refusal(data, **options):
    with pytest.raises(LogError) as caught:
        verify(data, CATALOG, **options)
    return caught.value


def resealed(chamber, doctor):
    """The log as an operator who holds every key could rewrite it."""
    log = chamber.log
    keys, game, link = DisclosedKeys(log.outcomes), None, first_link(log.game_id)
    for index, (stored_input, _) in enumerate(log.pairs):
        honest = log.outcomes[index]
        stored_input, outcome = doctor(stored_input, honest)
        link = next_link(link_key(game, outcome, keys), link, stored_input, encode(outcome))
        log.pairs[index] = (
            stored_input,
            log.signer.seal(log.game_id, outcome, encode(outcome), link),
        )
        game = evolve(log.game_id, game, honest, honest.number)
    return log.export()


def test_an_honest_log_verifies(log):
    assert verify(log, CATALOG, deep=True).transcripts_rerun > 0


def test_a_change_to_any_value_of_any_line_is_found_at_that_line(log):
    lines = log.splitlines(keepends=True)
    for index, line in enumerate(lines):
        for word in re.finditer(rb"[A-Za-z0-9_]+", line):
            at = word.end() - 1
            changed = line[:at] + (b"1" if line[at : at + 1] != b"1" else b"2") + line[at + 1 :]

            error = refusal(b"".join([*lines[:index], changed, *lines[index + 1 :]]))

            assert error.line == index + 1, (word[0], str(error))


def test_dropping_any_line_is_found_at_its_place(log):
    lines = log.splitlines(keepends=True)
    for index in range(len(lines)):
        error = refusal(b"".join(lines[:index] + lines[index + 1 :]))

        assert error.line == min(index + 1, len(lines) - 1)


def test_swapping_or_repeating_any_lines_is_found(log):
    lines = log.splitlines(keepends=True)
    for first in range(len(lines)):
        assert refusal(b"".join([*lines[: first + 1], *lines[first:]])).line in (
            first + 1,
            first + 2,
        )
        for second in range(first + 1, len(lines)):
            swapped = list(lines)
            swapped[first], swapped[second] = lines[second], lines[first]

            assert refusal(b"".join(swapped)).line == first + 1


def test_a_cut_anywhere_is_found(log):
    for length in [*range(0, len(log) - 1, 97), *(m.end() for m in re.finditer(rb"\n(?=.)", log))]:
        error = refusal(log[:length])

        assert error.line == max(1, len(log[:length].splitlines()))


@pytest.mark.parametrize(
    "saved",
    [
        lambda log: log.replace(b"\n", b"\r\n"),
        lambda log: b"\xef\xbb\xbf" + log,
        lambda log: log.decode().encode("utf-16"),
        lambda log: b"\n" + log.replace(b"\n", b"  \n\n"),
        lambda log: log.rstrip(),
    ],
)
def test_a_log_verifies_however_an_editor_or_a_shell_saved_it(log, saved):
    assert verify(saved(log), CATALOG).outcomes == verify(log, CATALOG).outcomes


def test_a_running_game_discloses_neither_its_seed_nor_the_open_turn():
    chamber = Chamber()
    chamber.play_round()
    chamber.bid("red", 17)

    running = chamber.log.export()

    assert b'"amount":17' not in running
    assert chamber.play_to_the_end().game.seed.encode() not in running


def test_an_operator_cannot_change_a_result():
    def doctor(stored_input, outcome):
        last = outcome.facts[-1]
        if isinstance(last, Resolved) and last.turn == 3:
            last = replace(last, change=replace(last.change, events=embed([])))
            outcome = replace(outcome, facts=(*outcome.facts[:-1], last))
        return stored_input, outcome

    assert (
        "another result for turn 3" in refusal(resealed(Chamber().play_to_the_end(), doctor)).cause
    )


def test_an_operator_cannot_refuse_what_the_rules_accept():
    def doctor(stored_input, outcome):
        refused = replace(outcome, verdict=Refused("no", "no"))
        return stored_input, refused if outcome.number == 6 else outcome

    error = refusal(resealed(Chamber().play_to_the_end(), doctor))

    assert (error.record, "verdict" in error.cause) == (6, True)


def test_an_operator_cannot_swap_the_orders_behind_a_receipt():
    def doctor(stored_input, outcome):
        return stored_input.replace(encode(Bid(1)), encode(Bid(0))), outcome

    assert "digest" in refusal(resealed(Chamber().play_to_the_end(), doctor)).cause


def test_an_operator_cannot_reveal_another_seed_than_the_one_committed_to():
    def doctor(stored_input, outcome):
        facts = [
            replace(fact, seed="00" * 32) if getattr(fact, "seed", None) else fact
            for fact in outcome.facts
        ]
        return stored_input, replace(outcome, facts=tuple(facts))

    assert (
        "whose hash was published" in refusal(resealed(Chamber().play_to_the_end(), doctor)).cause
    )


def test_a_receipt_catches_a_consistent_rewrite():
    honest, rewritten = Chamber(), Chamber()
    outcome = honest.bid("red", 5)
    receipt = receipt_of("offline", outcome, honest.log.pairs[-1][1])
    logs = [each.play_to_the_end().log.export() for each in (honest, rewritten)]

    assert verify(logs[0], CATALOG, receipts=[receipt]).receipts_matched == 1
    assert verify(logs[1], CATALOG).game.finished
    assert "history was rewritten" in refusal(logs[1], receipts=[receipt]).cause
    assert "signature" in refusal(logs[0], receipts=[replace(receipt, turn=2)]).cause


def test_a_trusted_key_catches_a_log_signed_by_anyone_else():
    chamber = Chamber().play_to_the_end()
    real_key = chamber.log.signer.public_key
    assert verify(chamber.log.export(), CATALOG, trusted_keys=[real_key]).signers == [real_key]

    chamber.log.signer = Signer(b"a forger")

    assert "not a trusted key" in refusal(chamber.log.export(), trusted_keys=[real_key]).cause
    forged = resealed(chamber, lambda *pair: pair)
    assert refusal(forged, trusted_keys=[real_key]).record == 1


def test_the_same_guess_gives_another_link_under_another_key():
    links = {next_link(key, first_link("g"), b"orders", b"outcome") for key in (b"a", b"b")}

    assert len(links) == 2


def test_failed_inputs_are_reported_and_skipped():
    chamber = Chamber()
    chamber.bid("red", 1)
    failed = [chamber.bid("blue", BID_THAT_BREAKS_THE_RULES), chamber.log.append(b"\xff\n")]

    notes = verify(chamber.play_to_the_end().log.export(), CATALOG).notes

    assert [int(note.split()[1]) for note in notes] == [outcome.number for outcome in failed]


def test_a_log_that_needs_what_is_not_installed_says_so(log):
    with pytest.raises(LogError, match="version 1 of the game type 'council' is not installed"):
        verify(log, Catalog(game_types=()))
    assert "newer Warlog" in refusal(log.replace(b'"v":1', b'"v":2', 1)).cause


def test_a_later_release_may_raise_the_version_and_reword_its_messages(monkeypatch):
    chamber = Chamber(Generous)
    chamber.bid("red", 99)
    chamber.bid("red", 1)
    chamber.bid("blue", 1)
    chamber.ring()

    def reworded(stored_input, outcome):
        stored = encode(outcome).replace(b"too high", b"excessive").replace(b"in time", b"soon")
        return stored_input, decode(stored, Outcome)

    monkeypatch.setattr("warlog_engine.fold.FORMAT_VERSION", 2)
    log = resealed(chamber, reworded)

    assert (log.count(b"excessive"), log.count(b"soon")) == (2, 1)
    assert verify(log, CATALOG).game.turn.number == 2


def test_a_receipt_does_not_vouch_for_an_ending_under_another_key():
    chamber = Chamber()
    receipt = receipt_of("offline", chamber.bid("red", 5), chamber.log.pairs[-1][1])
    chamber.log.signer = Signer(b"a forger")

    error = refusal(chamber.play_to_the_end().log.export(), receipts=[receipt])

    assert (error.record, "not a trusted key" in error.cause) == (7, True)


def test_the_receipt_of_a_refused_request_is_not_mistaken_for_one_of_orders_that_stood():
    chamber = Chamber()
    receipt = receipt_of("offline", chamber.bid("red", 99), chamber.log.pairs[-1][1])

    notes = verify(chamber.play_to_the_end().log.export(), CATALOG, receipts=[receipt]).notes

    assert notes == ["the request of record 6's receipt was not accepted"]


def test_a_failed_outcome_cannot_stand_for_another_request():
    chamber = Chamber()
    chamber.bid("red", 1)
    failed = chamber.bid("blue", BID_THAT_BREAKS_THE_RULES)

    def doctor(stored_input, outcome):
        another = replace(failed, request=replace(failed.request, digest="0" * 64))
        return stored_input, another if outcome == failed else outcome

    assert refusal(resealed(chamber.play_to_the_end(), doctor)).record == failed.number


@pytest.mark.parametrize(
    ("old", "new"), [(b'"amount":1}', b'"amount":1e999}'), (b'"seats":3', b'"seats":10000000000')]
)
def test_absurd_numbers_in_a_resealed_log_are_named_like_any_other_fault(old, new):
    def doctor(stored_input, outcome):
        return stored_input.replace(old, new), outcome

    assert refusal(resealed(Chamber().play_to_the_end(), doctor)).record in (1, 6)


def test_a_game_whose_first_input_failed_verifies():
    chamber = Chamber(started=False)
    creation = chamber.log.pairs[0][0]
    chamber.log = OfflineLog(chamber.book, "again")
    for stored_input in (b"noise", creation):
        chamber.log.append(stored_input)
    for account in PLAYERS:
        chamber.ask(account, Join(""))
    chamber.ask("host", Start())

    assert verify(chamber.play_to_the_end().log.export(), CATALOG).game.finished


def test_one_damaged_byte_is_blamed_on_its_own_line():
    lines = Chamber(entropy="é").play_to_the_end().log.export().splitlines(keepends=True)
    lines[10] = lines[10].replace(b"account", b"acc\xffount")

    assert refusal(b"".join(lines)).line == 11
