"""A tournament as an iCalendar file."""

from datetime import UTC, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.models.tournament import Tournament

NOTICE = timedelta(minutes=10)


def write(tournament: Tournament, url: str) -> bytes:
    from icalendar import Alarm, Calendar, Event  # slow to import

    limits = list(tournament.rounds.values_list("seconds", flat=True))
    length = timedelta(seconds=sum(limits) + tournament.break_seconds * (len(limits) - 1))
    # A weekly one keeps its hour through daylight saving, so it needs its zone.
    zone = ZoneInfo(tournament.zone) if tournament.repeats_weekly else UTC
    start = tournament.starts_at.astimezone(zone)
    # The same for each week, so that a calendar replaces the series and does not double it.
    first = Tournament.objects.filter(series=tournament.series).earliest("pk").key
    alarm, event, calendar = Alarm(), Event(), Calendar()
    alarm.add("action", "DISPLAY")
    alarm.add("description", tournament.title)
    alarm.add("trigger", -NOTICE)
    facts = {
        "uid": f"{first}@kabale",
        "sequence": int(timezone.now().timestamp() // 60),
        "dtstamp": timezone.now(),
        "dtstart": start,
        "dtend": start + length,
        "summary": tournament.title,
        "description": url,
        "url": url,
        "status": "CANCELLED" if tournament.is_cancelled else "CONFIRMED",
    } | ({"rrule": {"freq": "weekly"}} if tournament.repeats_weekly else {})
    for name, value in facts.items():
        event.add(name, value)
    event.add_component(alarm)
    calendar.add("prodid", "-//Kabale//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    calendar.add_missing_timezones(start.date(), start.date() + timedelta(days=5 * 365))
    return bytes(calendar.to_ical())
