"""The war's days, which turn at midnight in one fixed zone."""

from datetime import UTC, date, datetime, timedelta
from typing import get_args

from warlog_games.campaign.settings import Settings, Weekday

DAY_MS = 86_400_000
WEEK = 7

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def day_of(at_ms: int, settings: Settings) -> int:
    """Counted from 1970."""
    return (at_ms + settings.utc_offset_minutes * 60_000) // DAY_MS


def start_of(day: int, settings: Settings) -> int:
    return day * DAY_MS - settings.utc_offset_minutes * 60_000


def date_of(day: int) -> date:
    return (_EPOCH + timedelta(days=day)).date()


def days_until_first_weekday(day: int, settings: Settings) -> int:
    if settings.first_weekday is None:
        return 0
    return (get_args(Weekday).index(settings.first_weekday) - date_of(day).weekday()) % WEEK


def is_in_first_week(day: int) -> bool:
    return date_of(day).day <= WEEK


def end_of_next_committee_week(day: int) -> int:
    """Whichever weekday that week starts on, it is over by the 14th."""
    today = date_of(day)
    next_month = (today.replace(day=28) + timedelta(days=4)).replace(day=2 * WEEK)
    last = today.replace(day=2 * WEEK) if today.day <= WEEK else next_month
    return day + (last - today).days
