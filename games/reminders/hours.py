"""When a reminder is due: once in each of the player's days, by their own clock."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

_DAY = timedelta(days=1)


def following(hour: int, zone: str, now: datetime, sent_at: datetime | None = None) -> datetime:
    """The next time that the clock shows this hour, on a later day than the last reminder's."""
    day = _day(now, zone)
    if sent_at:
        day = max(day, _day(sent_at, zone) + _DAY)
    return at if (at := _on(day, hour, zone)) > now else _on(day + _DAY, hour, zone)


def latest(hour: int, zone: str, now: datetime) -> datetime:
    day = _day(now, zone)
    return at if (at := _on(day, hour, zone)) <= now else _on(day - _DAY, hour, zone)


def _day(moment: datetime, zone: str) -> date:
    return moment.astimezone(ZoneInfo(zone)).date()


def _on(day: date, hour: int, zone: str) -> datetime:
    """An hour that daylight saving skips comes right after the jump, and a repeated one once."""
    return datetime.combine(day, time(hour), ZoneInfo(zone)).astimezone(UTC)
