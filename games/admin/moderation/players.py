"""Players' names and bans, and the list of every ruling."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import redirect

from accounts.models import Player
from games.admin.moderation import deciding
from games.admin.moderation.base import ModerationAdmin
from games.admin.moderation.run_list import badge_of, contest_of, time_of
from games.models.report import Competitor, Ruling

_LATEST_RUNS = 10


@admin.register(Competitor)
class CompetitorAdmin(ModerationAdmin):
    title = "Names and bans"
    view_permission = "games.view_competitor"
    list_display = ["name", "kind", "standing", "last_seen"]
    list_filter = ["is_banned", "is_guest"]
    lookups = {"is_banned__exact", "is_guest__exact"}
    search_fields = ["name", "rulings__before"]
    search_help_text = "Part of a name, or of one that a moderator has removed."
    ordering = ["-pk"]

    def kind(self, player: Player) -> str:
        return "Guest" if player.is_guest else "Account"

    def standing(self, player: Player) -> str:
        return "Banned" if player.is_banned else "Hides from the boards" * player.is_hidden

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        player = self.find(request, object_id)
        if request.method == "POST" and deciding.answer(request, player):
            return redirect(request.path)
        latest = player.runs.select_related("daily", "race__deal").defer("log").order_by("-pk")
        return self.page(
            request,
            "player.html",
            title=player.name,
            runs=[
                (run, contest_of(run), time_of(run), badge_of(run)) for run in latest[:_LATEST_RUNS]
            ],
            **deciding.player_panel(request, player),
        )


@admin.register(Ruling)
class RulingAdmin(ModerationAdmin):
    title = "Rulings"
    view_permission = "games.view_ruling"
    list_display = ["made_at", "moderator", "decision", "player", "reason", "undone_at"]
    list_filter = ["action"]
    lookups = {"action__exact"}
    list_select_related = ["moderator", "player"]
    search_fields = ["player__name", "before", "reason"]
    ordering = ["-pk"]

    def decision(self, ruling: Ruling) -> str:
        return ruling.summary

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        """A ruling is undone where it was made."""
        ruling = self.find(request, object_id)
        if ruling.run_id:
            return redirect("admin:games_run_change", ruling.run_id)
        return redirect("admin:games_competitor_change", ruling.player_id)
