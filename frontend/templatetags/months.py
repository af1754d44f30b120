"""The calendar of a player's month, with its medals, trophies and freezes."""

import calendar
import re
from datetime import date
from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse

from accounts.players import current_player
from games.common import days
from leaderboards.profiles import archive, history, streaks
from leaderboards.profiles.months import PATTERN, Months, read_month
from leaderboards.seasons import months

register = template.Library()


@register.inclusion_tag("profiles/calendar.html", takes_context=True)
def month_calendar(context: template.Context) -> dict[str, Any]:
    """Shows this month, or the address's `month` and `game`. Needs the sheet `seasons/month`."""
    request, today = context["request"], days.today()
    player, asked = current_player(request), request.GET.get("month", "")
    game = request.GET["game"] if request.GET.get("game") in settings.GAMES else None
    wanted = read_month(asked) if re.fullmatch(PATTERN, asked) else today
    played = months.played(player)
    since = played[-1].first if played else today
    shown = Months.around(wanted, max(archive.first_day(), min(since, wanted)), today)
    month = months.of(player, shown.shown)
    entries = {entry.date: entry for entry in history.calendar(player, shown.shown, game)}
    missed = archive.deals_to_make_up(player, month, game)

    def cell(day: date) -> dict[str, Any]:
        entry, slug = entries.get(day), missed.get(day, game)
        if entry is None or not entry.has_deal:
            return {"date": day, "entry": entry}
        of_day = reverse("home") if day == today else f"{reverse('archive')}?day={day}"
        url = reverse("dated-daily", args=[slug, day]) if slug else of_day
        is_missed = day in missed and not entry.is_excused
        return {"date": day, "entry": entry, "url": url, "is_missed": is_missed}

    weeks = calendar.Calendar().monthdatescalendar(month.first.year, month.first.month)
    cells = [[cell(day) for day in week] for week in weeks]
    return {
        "request": request,
        "today": today,
        "months": shown,
        "month": month,
        "weeks": cells,
        "can_make_up": any(each.get("is_missed") for week in cells for each in week),
        "has_archive": archive.first_day() < today,
        "streak": streaks.overall(player) if player and month.is_open else None,
        "trophies": [each for each in played if each.trophy and not each.is_open],
    }
