"""Pins a deal to a day, for both the day's page and the deal's."""

from datetime import date

from django.db import transaction
from django.http import HttpRequest

from games.admin.pages import actor
from games.admin.stale import refuse_if_changed
from games.curation import calendar
from games.models import Daily, Deal


def locked_day(game: str, day: date) -> Daily | None:
    return Daily.objects.select_for_update().filter(game=game, date=day).first()


def check_pin(request: HttpRequest, game: str, day: date) -> Daily | None:
    """Refuses if a curator has pinned another deal since the page was drawn. Locks the day."""
    daily = locked_day(game, day)
    if daily and daily.is_pinned:
        change = f"deal {daily.deal_id} has been pinned to {day}"
        refuse_if_changed(request, "pin", daily.deal_id, change)
    return daily


@transaction.atomic
def pin(request: HttpRequest, deal: Deal, day: date) -> str:
    old = check_pin(request, deal.game, day)
    calendar.pin(deal=deal, day=day, by=actor(request))
    if old is None or old.deal_id == deal.pk:
        return f"{deal} is pinned to {day}."
    chosen = "which was pinned there" if old.is_pinned else "an automatic choice"
    return f"{deal} is pinned to {day}. Deal {old.deal_id}, {chosen}, is back in the pool."
