"""Surrenders, boots and votes: finding them in a recording, and repeating them."""

from collections import defaultdict
from collections.abc import Iterable

from warlog_engine import OfflineGame, Seat
from warlog_games.conquest.actions import Boot, Surrender, VoteToEnd
from warlog_games.conquest.warzone.recording import Left, Ran, Recording, Spent
from warlog_games.conquest.warzone.staging import BOOT_SECONDS
from warlog_games.conquest.warzone.verdict import Verdict

_DEPARTURES = ("surrendered", "booted")


class Departures:
    """The seats that left of their own accord or were booted, by the turn that records it."""

    def __init__(self, recording: Recording, verdict: Verdict) -> None:
        self.before: defaultdict[int, list[Left]] = defaultdict(list)
        self.after: defaultdict[int, list[Left]] = defaultdict(list)
        """Those listed behind the seat's own orders."""
        self.unlisted = [
            Left(seat, fate)
            for seat, fate in recording.fates.items()
            if fate == "surrendered" or fate == "booted"
        ]
        """A departure that ends the game shows only in the list of players."""
        entries = [
            (number, entry)
            for number, turn in enumerate(recording.turns, start=1)
            for entry in turn.entries
        ]
        last_sign = {entry.seat: at for at, (_, entry) in enumerate(entries) if _shows_play(entry)}
        for at, (number, entry) in enumerate(entries):
            if not isinstance(entry, Left) or entry.status not in _DEPARTURES:
                continue
            last = last_sign.get(entry.seat, -1)
            if last > at and _may_become_ai(recording, entry):
                verdict.note(
                    f"Seat {entry.seat} went to Warzone's AI, whose orders count as its own."
                )
            elif 0 <= last < at and entries[last][0] == number:
                self.after[number].append(entry)
            else:
                self.before[number].append(entry)


def depart(game: OfflineGame, departures: Iterable[Left]) -> None:
    for left in departures:
        playing = playing_seats(game)
        if game.finished or left.seat not in playing:
            continue
        if left.status == "surrendered":
            game.act(left.seat, Surrender())
        else:
            game.advance(BOOT_SECONDS * 1_000)
            game.act(next(seat for seat in playing if seat != left.seat), Boot(left.seat))


def vote_to_end(game: OfflineGame, voters: Iterable[Seat]) -> None:
    for seat in voters:
        if not game.finished and seat in playing_seats(game):
            game.act(seat, VoteToEnd())


def playing_seats(game: OfflineGame) -> list[Seat]:
    return [player.seat for player in game.state.players if player.status == "playing"]


def _shows_play(entry: object) -> bool:
    is_in_play = isinstance(entry, Left) and entry.status not in _DEPARTURES
    return is_in_play or isinstance(entry, Ran | Spent)


def _may_become_ai(recording: Recording, left: Left) -> bool:
    """The XML's settings do not say, so there a seat that plays on is believed."""
    return bool(recording.settings.get(f"ai_replaces_{left.status}", True))
