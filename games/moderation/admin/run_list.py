"""The columns, filters and search of a list of runs."""

import re
from datetime import date
from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet, Subquery
from django.db.models.expressions import OuterRef
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from accounts.models import Player
from games.admin.lists import choice_filter, equal, variant_filter
from games.models import Run
from games.models.report import Report
from games.models.run import GAME_COLUMNS
from games.moderation.admin.base import ModerationAdmin
from games.runs import fair_play

_KEY = re.compile(r"\b[0-9a-f]{16}\b")
_MANY_PLAYERS = 500
_TONES = {"held": "bad", "hidden": "bad", "flagged": "warn", "cleared": "good"}


def time_of(run: Run) -> str:
    return "–" if run.ms is None else f"{run.ms // 60_000}:{run.ms % 60_000 // 10 / 100:05.2f}"


def badge_of(run: Run) -> SafeString:
    badges = [(_TONES[run.review], run.review.capitalize())] if run.review else []
    if run.player.is_banned:
        badges.append(("bad", "Banned"))
    return format_html_join(" ", '<span class="badge {}">{}</span>', badges)


VariantFilter = variant_filter(*GAME_COLUMNS)


class DayFilter(admin.SimpleListFilter):
    """With no choices, it is shown as a date field."""

    title = parameter_name = "day"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return []

    def has_output(self) -> bool:
        return True

    def queryset(self, request: HttpRequest, queryset: QuerySet[Run]) -> QuerySet[Run]:
        if not (text := self.value()):
            return queryset
        try:
            return queryset.filter(daily__date=date.fromisoformat(text))
        except ValueError:
            return queryset.none()


class RunList(ModerationAdmin):
    view_permission = "games.view_run"
    list_display = ["name", "contest", "time", "status", "state", "reasons"]
    list_filter = [
        VariantFilter,
        DayFilter,
        choice_filter("status", "status", equal("status", dict(Run.Status.choices))),
        choice_filter("review", "review", equal("review", {key: key.title() for key in _TONES})),
    ]
    lookups = {"player"}
    list_select_related = ["player", *Run.DEALS]
    ordering = ["-pk"]
    indexed_sorts = {"ms"}
    search_fields = ["player__name"]
    search_help_text = "Name, run id or link"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        waiting = Report.objects.filter(run=OuterRef("pk"), is_open=True).values("run")
        counts = {
            f"{about}_reports": Subquery(
                waiting.filter(about=about).annotate(count=Count("pk")).values("count")
            )
            for about in Report.About.values
        }
        runs: QuerySet[Run] = super().get_queryset(request)
        return runs.annotate(**counts).defer("log")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Run], search_term: str
    ) -> tuple[QuerySet[Run], bool]:
        if key := _KEY.search(search_term):
            return queryset.filter(key=key[0]), False
        # For a rare name, the players are found first, or SQLite would read every run.
        if words := re.findall(r"[^\s\"'\\]+", search_term):
            named = Player.objects.filter(*(Q(name__icontains=word) for word in words[:5]))
            if len(ids := list(named.values_list("pk", flat=True)[:_MANY_PLAYERS])) < _MANY_PLAYERS:
                queryset = queryset.filter(player__in=ids)
        return super().get_search_results(request, queryset, search_term)

    @admin.display(description="player", ordering="player__name")
    def name(self, run: Run) -> str:
        return run.player.name

    @admin.display(description="deal", ordering="daily__date")
    def contest(self, run: Run) -> str:
        return run.contest_name

    @admin.display(ordering="ms")
    def time(self, run: Run) -> str:
        return time_of(run)

    @admin.display(description="review", ordering="review")
    def state(self, run: Run) -> SafeString:
        return badge_of(run)

    def reasons(self, run: Any) -> SafeString:
        reasons = fair_play.labels(run)
        for about in Report.About.values:
            if count := getattr(run, f"{about}_reports"):
                reasons.append(f"{about.capitalize()} reported by {count}")
        return format_html_join("", "<div>{}</div>", ((reason,) for reason in reasons))
