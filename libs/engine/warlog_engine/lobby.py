"""What the log says of who is welcome in a game, and how each fact changes it."""

from typing import assert_never

from msgspec.structs import replace

from warlog_events import outcomes as facts
from warlog_events.record import Record, Seat

_BOT_PREFIX = "bot:"
"""No account's id has a colon, so nobody can sign in as a bot."""


class Link(Record):
    uses_left: int
    expires_ms: int


class Lobby(Record):
    invited: dict[str, Seat | None] = {}
    """The seat that is kept for each account, if one is."""
    links: dict[str, Link] = {}
    kicked: tuple[str, ...] = ()
    cancelled: bool = False

    def without_invitation(self, account: str) -> "Lobby":
        return replace(self, invited={k: seat for k, seat in self.invited.items() if k != account})

    def without_link(self, link: str) -> "Lobby":
        return replace(self, links={k: each for k, each in self.links.items() if k != link})


def bot_account(seat: Seat) -> str:
    return f"{_BOT_PREFIX}{seat}"


def is_bot(account: str | None) -> bool:
    return account is not None and account.startswith(_BOT_PREFIX)


def after_join(lobby: Lobby, joined: facts.Joined) -> Lobby:
    lobby = lobby.without_invitation(joined.account)
    if joined.link is None or (link := lobby.links.get(joined.link)) is None:
        return lobby
    if link.uses_left == 1:
        return lobby.without_link(joined.link)
    used = replace(link, uses_left=link.uses_left - 1)
    return replace(lobby, links={**lobby.links, joined.link: used})


def after(lobby: Lobby, fact: facts.LobbyFact) -> Lobby:
    match fact:
        case facts.Invited():
            kicked = tuple(each for each in lobby.kicked if each != fact.account)
            return replace(lobby, invited={**lobby.invited, fact.account: fact.seat}, kicked=kicked)
        case facts.InvitationEnded():
            return lobby.without_invitation(fact.account)
        case facts.LinkIssued():
            link = Link(fact.uses, fact.expires_ms)
            return replace(lobby, links={**lobby.links, fact.link: link})
        case facts.LinkRevoked():
            return lobby.without_link(fact.link)
        case facts.Left():
            is_barred = fact.how == "kicked" and not is_bot(fact.account)
            return replace(lobby, kicked=(*lobby.kicked, fact.account)) if is_barred else lobby
        case facts.Cancelled():
            return replace(lobby, links={}, cancelled=True)
        case _:
            assert_never(fact)
