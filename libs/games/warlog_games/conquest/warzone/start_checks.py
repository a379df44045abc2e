"""Whether the first board is one that the settings and the picks could have given."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations

from warlog_engine import Dice, Seat
from warlog_games.conquest.distribution import deal
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.state import NEUTRAL
from warlog_games.conquest.warzone.recording import Picks, Recording
from warlog_games.conquest.warzone.verdict import Verdict

_MOST_SEATS_TO_PERMUTE = 5

_Starts = Mapping[Seat, Sequence[TerritoryId]]


def check_start(recording: Recording, rules: Settings, verdict: Verdict) -> None:
    board = recording.first_board
    starts = {
        seat: sorted(land for land, holding in board.items() if holding.owner == seat)
        for seat in range(1, recording.seats + 1)
    }
    if recording.has_scenario:
        verdict.note("The first board was taken as given: Warlog cannot read a custom scenario.")
    else:
        _check_armies(recording, rules, verdict)
        _check_shares(starts, rules, verdict)
    if recording.picks:
        _check_picks(recording, recording.picks, starts, rules, verdict)
    elif recording.settings.get("manual_picks"):
        verdict.note("The starts were taken as given: the file does not hold the picks.")


def _check_armies(recording: Recording, rules: Settings, verdict: Verdict) -> None:
    neutral = {rules.unpicked_armies}
    if recording.settings.get("distribution", "full") != "full":
        neutral.add(rules.neutral_armies)
    wastelands_left = rules.wastelands
    for land, (owner, force) in sorted(recording.first_board.items()):
        allowed = neutral if owner == NEUTRAL else {rules.start_armies}
        if force.armies in allowed:
            continue
        if owner == NEUTRAL and force.armies == rules.wasteland_armies and wastelands_left:
            wastelands_left -= 1
        else:
            expected = " or ".join(map(str, sorted(allowed)))
            verdict.differ(0, f"the starting armies on territory {land}", force.armies, expected)


def _check_shares(starts: _Starts, rules: Settings, verdict: Verdict) -> None:
    """Where starts run out, the seats get as many as each other, or one fewer."""
    fewest = min(map(len, starts.values()))
    most = min(fewest + 1, rules.starts_per_seat or fewest + 1)
    for seat, own in starts.items():
        if len(own) > most:
            verdict.differ(0, f"the number of starts of seat {seat}", len(own), f"at most {most}")


def _check_picks(
    recording: Recording, picks: Picks, starts: _Starts, rules: Settings, verdict: Verdict
) -> None:
    unpicked = {
        seat: [land for land in own if land not in picks.ranked.get(seat, ())]
        for seat, own in starts.items()
    }
    ran_out = [
        seat
        for seat in starts
        if unpicked[seat] and len(picks.ranked.get(seat, ())) < len(picks.on_offer)
    ]
    wishes = {seat: [*picks.ranked.get(seat, ()), *unpicked[seat]] for seat in starts}
    deals = [
        deal(picks.on_offer, order, wishes, rules.starts_per_seat, Dice(b"unused"))
        for order in _pick_orders(rules)
    ]
    fitting = [dealt for dealt in deals if all(sorted(dealt[s]) == starts[s] for s in starts)]
    if fitting and ran_out:
        verdict.note("The starts that Warzone drew where picks ran out were taken as given.")
    if fitting:
        _check_commanders(recording, picks, fitting, verdict)
    elif not deals or any(len(unpicked[seat]) > 1 for seat in ran_out):
        verdict.note("Who got which pick was not checked: it hangs on draws that are not recorded.")
    else:
        for seat, own in starts.items():
            verdict.compare(0, f"the starts that seat {seat} got", own, sorted(deals[0][seat]))


def _pick_orders(rules: Settings) -> Iterable[Sequence[Seat]]:
    if rules.move_order != "random" and rules.first_move_order:
        return [rules.first_move_order[::-1]]
    seats = range(1, rules.seats + 1)
    return permutations(seats) if rules.seats <= _MOST_SEATS_TO_PERMUTE else ()


def _check_commanders(
    recording: Recording, picks: Picks, deals: Sequence[_Starts], verdict: Verdict
) -> None:
    """A commander stands on its seat's first start, which is known unless it was drawn."""
    for land, (owner, force) in recording.first_board.items():
        firsts = [dealt[owner][0] for dealt in deals] if force.commander else [land]
        if land not in firsts and all(first in picks.ranked.get(owner, ()) for first in firsts):
            verdict.differ(0, f"where the commander of seat {owner} starts", land, firsts[0])
