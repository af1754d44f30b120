"""Tournaments: moderators find, rename and close any, and curators see the site's own."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect

from games.admin.lists import choice_filter
from games.admin.pages import actor, showing_refusals
from games.admin.tags import moment
from games.models.tournament import Entrant, Tournament
from games.moderation.admin.base import ModerationAdmin, require
from games.moderation.admin.labels import rename_as_asked
from games.tournaments import planning, weekly

_STATES = {
    "coming": ("Not over", Q(ended_at=None)),
    "over": ("Over", Q(ended_at__isnull=False)),
    "closed": ("Closed by a moderator", Q(is_closed=True)),
}


@admin.register(Tournament)
class TournamentAdmin(ModerationAdmin):
    title = "Tournaments"
    view_permission = "games.view_tournament"
    change_list_template = "admin/moderation/tournaments.html"
    list_display = ["tournament", "start", "directed_by", "state"]
    list_filter = [choice_filter("state", "state", _STATES)]
    list_select_related = ["director"]
    search_fields = ["name"]
    search_help_text = "Name, entrant, director or link"
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        """A private one's link is its invitation, which only moderators may have."""
        every = Tournament.objects.all()
        may_moderate = request.user.has_perm("games.change_tournament")
        return every if may_moderate else every.filter(is_public=True)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Tournament], search_term: str
    ) -> tuple[QuerySet[Tournament], bool]:
        if not (text := search_term.strip()):
            return queryset, False
        entered = Entrant.objects.filter(tournament=OuterRef("pk"), name__icontains=text)
        is_named = Q(name__icontains=text) | Q(director__name__icontains=text)
        return queryset.filter(is_named | Q(key__in=text.split("/")) | Exists(entered)), False

    def tournament(self, tournament: Tournament) -> str:
        return tournament.title

    @admin.display(ordering="starts_at")
    def start(self, tournament: Tournament) -> str:
        return moment(tournament.starts_at)

    def directed_by(self, tournament: Tournament) -> str:
        return "The site" if tournament.is_public else getattr(tournament.director, "name", "")

    def state(self, tournament: Tournament) -> str:
        if tournament.is_closed or tournament.is_cancelled:
            return "Closed" if tournament.is_closed else "Cancelled"
        return "Over" if tournament.ended_at else "On" if tournament.is_under_way else "Coming"

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        tournament = self.find(request, object_id)
        if request.method == "POST":
            require(request, "games.change_tournament")
            with showing_refusals(request):
                _answer(request, tournament)
            return redirect(request.path)
        return self.page(
            request,
            "tournament.html",
            title=tournament.title,
            tournament=tournament,
            state=self.state(tournament),
            later=weekly.latest_after(tournament),
            entrants=tournament.entrants.exclude(name="").select_related("player").order_by("name"),
        )


def _answer(request: HttpRequest, tournament: Tournament) -> None:
    action, entrant_id = request.POST.get("action"), request.POST.get("entrant", "")
    if action in ("close", "reopen"):
        is_closed = action == "close"
        planning.set_closed(
            moderator=actor(request), tournament_id=tournament.pk, is_closed=is_closed
        )
        messages.success(request, "Closed." if is_closed else "Its pages are open again.")
    elif not entrant_id:
        rename_as_asked(request, "tournament", tournament)
    elif entrant_id.isdecimal() and (entrant := tournament.entrants.filter(pk=entrant_id).first()):
        rename_as_asked(request, "entrant", entrant)
    else:
        raise ValidationError("That entrant has left.")
