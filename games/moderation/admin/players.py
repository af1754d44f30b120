"""Players' names and bans, and the list of every ruling."""

from typing import Any

from django.contrib import admin
from django.db.models import Q
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.html import format_html

from accounts.models import Player
from accounts.roles import staff_name
from games.admin.lists import choice_filter, equal
from games.admin.tags import moment
from games.models import Run
from games.models.report import Competitor, Ruling
from games.moderation.admin import deciding
from games.moderation.admin.base import ModerationAdmin
from games.moderation.admin.run_list import badge_of, time_of

_LATEST_RUNS = 10
_HIDES = "Hides from the boards"


@admin.register(Competitor)
class CompetitorAdmin(ModerationAdmin):
    title = "Names and bans"
    view_permission = "games.view_competitor"
    list_display = ["name", "kind", "standing", "seen"]
    list_filter = [
        choice_filter(
            "kind",
            "kind",
            {"guest": ("Guest", Q(is_guest=True)), "account": ("Account", Q(is_guest=False))},
        ),
        choice_filter(
            "standing",
            "standing",
            {"banned": ("Banned", Q(is_banned=True)), "hidden": (_HIDES, Q(is_hidden=True))},
        ),
    ]
    indexed_sorts = {"last_seen"}
    search_fields = ["name", "rulings__before"]
    search_help_text = "Name, or a removed one"
    ordering = ["-pk"]

    def kind(self, player: Player) -> str:
        return "Guest" if player.is_guest else "Account"

    def standing(self, player: Player) -> str:
        if player.is_banned:
            return format_html('<span class="badge bad">{}</span>', "Banned")
        return _HIDES * player.is_hidden

    @admin.display(description="last seen", ordering="last_seen")
    def seen(self, player: Player) -> str:
        return moment(player.last_seen)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        player = self.find(request, object_id)
        if request.method == "POST" and deciding.answer(request, player):
            return redirect(request.path)
        ids = list(player.runs.order_by("-pk").values_list("pk", flat=True)[:_LATEST_RUNS])
        latest = Run.objects.filter(pk__in=ids).select_related("player", *Run.DEALS).defer("log")
        return self.page(
            request,
            "player.html",
            title=player.name,
            runs=[
                (run, run.contest_name, time_of(run), badge_of(run))
                for run in latest.order_by("-pk")
            ],
            **deciding.player_panel(request, player),
        )


@admin.register(Ruling)
class RulingAdmin(ModerationAdmin):
    title = "Rulings"
    view_permission = "games.view_ruling"
    list_display = ["decision", "player", "reason", "made_by", "when", "undone"]
    list_filter = [
        choice_filter("action", "decision", equal("action", dict(Ruling.Action.choices)))
    ]
    search_help_text = "Name or reason"
    list_select_related = ["moderator", "player", "run"]
    search_fields = ["player__name", "before", "reason"]
    ordering = ["-pk"]

    def decision(self, ruling: Ruling) -> str:
        return ruling.summary

    @admin.display(description="moderator", ordering="moderator")
    def made_by(self, ruling: Ruling) -> str:
        return staff_name(ruling.moderator) if ruling.moderator else ""

    @admin.display(ordering="made_at")
    def when(self, ruling: Ruling) -> str:
        return moment(ruling.made_at)

    def undone(self, ruling: Ruling) -> str:
        return format_html('<span class="badge">{}</span>', "Undone") if ruling.undone_at else ""

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        """Redirects to the page on which the ruling was made, where it can be undone."""
        ruling = self.find(request, object_id)
        if ruling.run_id:
            return redirect("admin:games_run_change", ruling.run_id)
        return redirect("admin:games_competitor_change", ruling.player_id)
