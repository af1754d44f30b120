"""Template tags for the admin: the tabs, the first page and small marks."""

from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from games.admin.desk.forms import GRADES
from games.models import Deal
from games.models.health import FailedTask
from games.services import health, watchman

register = template.Library()

_TAB_NAMES = {"Daily": "Calendar", "Deal": "Pool", "Order": "Orders", "Deed": "Log"}
_APPS_WITH_TABS = ("games", "leaderboards", "accounts")
_FAILURES_SHOWN = 5


@register.inclusion_tag("admin/games/desk/tabs.html", takes_context=True)
def desk_tabs(context: Any) -> dict[str, Any]:
    apps = {app["app_label"]: app["models"] for app in context.get("available_apps", [])}
    urls = {
        _TAB_NAMES.get(model["object_name"], str(model["name"])): model["admin_url"]
        for label in _APPS_WITH_TABS
        for model in apps.get(label, [])
        if model["admin_url"]
    }
    names = sorted(urls, key=lambda name: (name == "Log", name not in _TAB_NAMES.values()))
    path, home = context["request"].path, reverse("admin:index")
    tabs = [(name, urls[name], path.startswith(urls[name])) for name in names]
    return {"tabs": [("Health", home, path == home), *tabs]}


@register.inclusion_tag("admin/games/desk/health.html", takes_context=True)
def desk_health(context: Any) -> dict[str, Any]:
    user = context["request"].user
    figures = health.figures()
    failures = FailedTask.objects.filter(failed_at__gte=timezone.now() - health.FAILURES_COUNT_FOR)
    return {
        "perms": context["perms"],
        "figures": figures,
        "troubles": health.troubles(figures),
        "queues": [
            (queue, figures.queues[queue.title], user.has_perm(queue.permission))
            for queue in health.queues
        ],
        "failures": failures.order_by("-failed_at")[:_FAILURES_SHOWN],
        "recipients": len(watchman.recipients()),
        "mail_folder": settings.MAIL_FOLDER,
        "low": health.LOW_RESERVE_DAYS,
    }


@register.filter
def grade_badge(grade: int) -> str:
    return format_html(
        '<span class="grade grade-{0}"><b>{0}</b> <span>{1}</span></span>', grade, GRADES[grade]
    )


@register.filter
def review_badge(deal: Deal) -> str:
    if not deal.review:
        return ""
    mood = "good" if deal.review == Deal.Review.APPROVED else "bad"
    return format_html('<span class="badge {}">{}</span>', mood, deal.get_review_display())


@register.filter
def minutes(ms: int | None) -> str:
    return "–" if ms is None else f"{ms // 60_000}:{ms // 1000 % 60:02}"
