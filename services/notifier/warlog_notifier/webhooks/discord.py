"""Notifications as Discord messages that ping nobody, and show users' text as it was typed."""

from collections.abc import Sequence
from typing import assert_never

from warlog_engine import told_notifications as told
from warlog_engine.markdown import escaped
from warlog_engine.told_webhooks import AllowedMentions, DiscordMessage, WebhookNews, WebhookTested

_SUPPRESS_EMBEDS = 1 << 2
_QUOTED_UNITS = 700
"""Escaping at most doubles a text, and Discord takes 2,000 UTF-16 code units."""
_MOST_SEATS_NAMED = 40


def discord_message(news: WebhookNews) -> DiscordMessage:
    if isinstance(news, WebhookTested):
        content = "This channel gets notifications from Warlog."
    else:
        content = f"**{_quoted(news.game_type, 64)} {news.game}**\n{_words(news)}"
    return DiscordMessage(content, AllowedMentions(parse=[]), _SUPPRESS_EMBEDS)


def _words(news: told.Notification) -> str:  # noqa: C901
    match news:
        case told.PlayerJoined():
            return f"Seat {news.seat} is taken by {escaped(news.account)}."
        case told.PlayerLeft():
            return f"Seat {news.seat} is no longer held by {escaped(news.account)}."
        case told.YouAreInvited():
            return f"You are invited by {escaped(news.host)}."
        case told.GameCalledOff():
            return "The game is cancelled."
        case told.SeatOffered():
            return f"You are offered seat {news.seat}."
        case told.GameStarted():
            return "The game has started."
        case told.TurnEnded():
            return f"Turn {news.turn} is over."
        case told.YourTurn():
            due = f" Orders are due {_time(news.deadline_ms)}." if news.deadline_ms else ""
            return f"Your turn: round {news.round}, {_quoted(news.phase, 64)}.{due}"
        case told.DeadlineNear():
            awaited = _seats(news.seats) if news.seats else "your ruling"
            return f"Time runs out {_time(news.deadline_ms)}. Waiting for {awaited}."
        case told.QuestionAsked():
            return f"A question for you: {_quoted(news.text)}"
        case told.RulingMade():
            return f"A ruling was made: {_quoted(news.reason)}"
        case told.GamePaused():
            return "The game is paused."
        case told.GameResumed():
            return "The game goes on."
        case told.GameEnded():
            winners = [each.seat for each in news.standings if each.result == "won"]
            return f"The game is over, won by {_seats(winners) if winners else 'nobody'}."
        case told.ChatReceived():
            return f"From {escaped(news.author)} ({news.channel}): {_quoted(news.text)}"
        case _:
            assert_never(news)


def _seats(seats: Sequence[int]) -> str:
    named = ", ".join(map(str, seats[:_MOST_SEATS_NAMED]))
    more = " and more" if len(seats) > _MOST_SEATS_NAMED else ""
    return f"seat{'s' if len(seats) > 1 else ''} {named}{more}"


def _time(at_ms: int) -> str:
    """Discord shows it as "in 2 hours"."""
    return f"<t:{at_ms // 1000}:R>"


def _quoted(text: str, most_units: int = _QUOTED_UNITS) -> str:
    start = text.encode("utf-16-le")[: 2 * most_units].decode("utf-16-le", errors="ignore")
    return escaped(start) + ("" if start == text else "…")
