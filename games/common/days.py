"""The site's days, which change at midnight in its own time zone."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.utils import timezone

GRACE = timedelta(hours=1)


def is_zone(name: str) -> bool:
    """Whether this machine knows a time zone of that name."""
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return False
    return True


def day_of(moment: datetime) -> date:
    return moment.astimezone(timezone.get_default_timezone()).date()


def today() -> date:
    return day_of(timezone.now())


def ends_at(day: date) -> datetime:
    """The day's last midnight, in UTC, so that adding to it ignores daylight saving."""
    midnight = datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone())
    return midnight.astimezone(UTC)


def ranking_closes_at(day: date) -> datetime:
    return ends_at(day) + GRACE


def is_ranking_closed(day: date) -> bool:
    return timezone.now() > ranking_closes_at(day)
