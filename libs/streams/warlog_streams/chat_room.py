"""A game's chat as it is stored, and what each account may see of it.

A cursor is the id of an entry that its reader may see, so it counts nothing that is hidden.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from warlog_engine.told_chat import (
    ChatChannel,
    ChatErased,
    ChatMessage,
    ChatMuted,
    ChatPosted,
    ChatSilenced,
    ChatUpdate,
)
from warlog_events.record import Record, Seat
from warlog_events.refusal import RefusalError

START = "start"


class _Entry(Record, tag_field="type"):
    id: str
    by: str
    at_ms: int
    audience: tuple[str, ...] | None
    """Fixed when the entry is written. None is everybody who may watch the game."""

    def is_for(self, account: str | None) -> bool:
        return self.audience is None or account in self.audience


class Said(_Entry, tag="said"):
    turn: int
    seat: Seat | None
    channel: ChatChannel
    text: str

    def told(self) -> ChatMessage:
        # Who is in a team is for the game type to tell.
        audience = self.audience if self.channel == "private" else None
        to = [account for account in audience or () if account != self.by]
        return ChatMessage(
            self.id, self.at_ms, self.turn, self.by, self.seat, self.channel, to, self.text
        )


class Erased(_Entry, tag="erased"):
    """Stands in for a message, which is then deleted from the stream."""

    message: str
    author: str
    place: int


class Muted(_Entry, tag="muted"):
    account: str
    muted: bool


class Silenced(_Entry, tag="silenced"):
    account: str
    silenced: bool


Entry = Said | Erased | Muted | Silenced


class ChatRoom:
    def __init__(self) -> None:
        self.silenced: set[str] = set()
        self._places: list[int] = []
        self._entries: dict[int, Entry] = {}
        self._by_id: dict[str, tuple[int, Entry]] = {}
        self._mutes: defaultdict[str | None, set[str]] = defaultdict(set)
        self._written_ms: defaultdict[str, list[int]] = defaultdict(list)

    @property
    def place(self) -> int:
        return self._places[-1] if self._places else 0

    @property
    def size(self) -> int:
        return len(self._places)

    def add(self, place: int, entry: Entry) -> None:
        """Several readers may catch one room up at once, so repeats are ignored."""
        if place <= self.place:
            return
        self._places.append(place)
        self._entries[place] = entry
        self._by_id[entry.id] = (place, entry)
        match entry:
            case Erased():
                # A reader who came later never saw the message, and must count the same.
                if self._entries.pop(entry.place, None) is None:
                    self._written_ms[entry.author].insert(0, 0)
                self._by_id[entry.message] = (entry.place, entry)
                return
            case Muted():
                _include(self._mutes[entry.by], entry.account, entry.muted)
            case Silenced():
                _include(self.silenced, entry.account, entry.silenced)
        self._written_ms[entry.by].append(entry.at_ms)

    def written_ms(self, account: str) -> list[int]:
        """When the account wrote each of its entries, erasures apart."""
        return self._written_ms.get(account, [])

    def muted_by(self, account: str | None) -> set[str]:
        return self._mutes.get(account, set())

    def at(self, place: int) -> Entry | None:
        return self._entries.get(place)

    def shows(self, entry: Entry, reader: str | None) -> bool:
        is_muted = isinstance(entry, Said) and entry.by in self.muted_by(reader)
        return entry.is_for(reader) and not is_muted

    def message(self, message_id: str, reader: str | None) -> tuple[int, Said | Erased] | None:
        """Its place, and the message or what is left of it."""
        match self._by_id.get(message_id):
            case (place, Said() as said) if said.is_for(reader):
                return place, said
            case (place, Erased() as erased) if erased.is_for(reader) and erased.id != message_id:
                return place, erased
        return None

    def ids_of_messages_by(self, author: str) -> list[str]:
        """With those that are marked as erased."""
        return [
            message_id
            for message_id, (_, entry) in self._by_id.items()
            if (isinstance(entry, Said) and entry.by == author)
            or (isinstance(entry, Erased) and (entry.author, entry.message) == (author, message_id))
        ]

    def place_of(self, cursor: str, reader: str | None) -> int:
        if cursor == START:
            return 0
        found = self._by_id.get(cursor)
        if found is None or not found[1].is_for(reader):
            raise RefusalError("invalid_cursor", "The cursor is not one from this game's chat.")
        return found[0]

    def last_cursor(self, reader: str | None) -> str:
        return next((entry.id for entry in self._back(reader, self.place + 1)), START)

    def page(self, reader: str | None, before: str | None, limit: int) -> tuple[list[Said], bool]:
        """The last messages before the cursor, and whether there are earlier ones."""
        end = self.place + 1 if before is None else self.place_of(before, reader)
        said = (entry for entry in self._back(reader, end) if isinstance(entry, Said))
        newest_first = list(islice(said, limit + 1))
        return newest_first[:limit][::-1], len(newest_first) > limit

    def after(self, place: int, reader: str | None) -> Iterator[Entry]:
        """Up to the room's end at the time of the call."""
        return self._shown(iter(self._places[bisect_right(self._places, place) :]), reader)

    def _back(self, reader: str | None, end: int) -> Iterator[Entry]:
        indexes = reversed(range(bisect_right(self._places, end - 1)))
        return self._shown((self._places[index] for index in indexes), reader)

    def _shown(self, places: Iterator[int], reader: str | None) -> Iterator[Entry]:
        for place in places:
            if (entry := self.at(place)) and self.shows(entry, reader):
                yield entry


def update_of(entry: Entry) -> ChatUpdate:
    match entry:
        case Said():
            return ChatPosted(entry.id, entry.told())
        case Erased():
            return ChatErased(entry.id, entry.message)
        case Muted():
            return ChatMuted(entry.id, entry.account, entry.muted)
        case Silenced():
            return ChatSilenced(entry.id, entry.account, entry.silenced, entry.by)


def _include(accounts: set[str], account: str, is_in: bool) -> None:
    (accounts.add if is_in else accounts.discard)(account)
