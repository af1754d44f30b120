"""Template tags for the admin: the tabs, the first page and small marks."""

from datetime import datetime
from typing import Any

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.timesince import timesince

from accounts import roles
from games.admin.lists import GRADES
from games.common import audit_log
from games.models import Deal, ProvedDeal

register = template.Library()
register.filter(roles.staff_name)
register.simple_tag(audit_log.latest_id, name="latest_log_entry")

_TABS = {
    "Daily": "Calendar",
    "Deal": "Pool",
    "Order": "Orders",
    "DealImport": "Imports",
    "QueuedRun": "Review",
    "Run": "Runs",
    "Competitor": "Names and bans",
    "LabelReport": "Reported names",
    "League": "Clubs",
    "Tournament": "Tournaments",
    "Room": "Rooms",
    "Ruling": "Rulings",
    "Player": "Players",
    "SiteDetails": "Site",
    "Deed": "Log",
}


@register.inclusion_tag("admin/games/desk/tabs.html", takes_context=True)
def desk_tabs(context: Any) -> dict[str, Any]:
    urls = {
        model["object_name"]: model["admin_url"]
        for app in context.get("available_apps", [])
        for model in app["models"]
    }
    request, home = context["request"], reverse("admin:index")
    tabs = [
        (name, url, request.path.startswith(url))
        for model, name in _TABS.items()
        if (url := urls.get(model))
    ]
    if request.user.has_perm("games.view_health"):
        tabs.insert(0, ("Health", home, request.path == home))
    return {"tabs": tabs}


@register.filter
def grade_badge(grade: int) -> str:
    return format_html(
        '<span class="grade grade-{0}"><b>{0}</b> <span>{1}</span></span>', grade, GRADES[grade]
    )


@register.filter
def careful_play(deal: ProvedDeal) -> str:
    """Empty until it is measured, and in a game with no hidden cards."""
    if deal.careful_percent is None:
        return ""
    if deal.is_lottery:
        return format_html(
            '<span class="badge bad">wins {}%: a lottery</span>', deal.careful_percent
        )
    return f"wins {deal.careful_percent}%"


@register.filter
def review_badge(deal: Deal) -> str:
    if not deal.review:
        return ""
    mood = "good" if deal.review == Deal.Review.APPROVED else "bad"
    return format_html('<span class="badge {}">{}</span>', mood, deal.get_review_display())


@register.filter
def minutes(ms: int | None) -> str:
    return "–" if ms is None else f"{ms // 60_000}:{ms // 1000 % 60:02}"


@register.filter
def ago(when: datetime) -> str:
    seconds = max(0, round((timezone.now() - when).total_seconds()))
    return f"{seconds} s ago" if seconds < 60 else f"{timesince(when, depth=1)} ago"


def moment(when: datetime) -> str:
    return f"{timezone.localtime(when):%Y-%m-%d %H:%M}"
