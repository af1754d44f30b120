"""The list of clubs, and the page on which a moderator renames or closes one."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.html import format_html

from games.admin.lists import choice_filter
from games.admin.pages import actor, cleaned, showing_refusals
from games.admin.stale import refuse_if_logged
from games.common import audit_log
from games.moderation.admin.base import ModerationAdmin, require
from leaderboards.leagues import hosting, leagues, moderating, roster
from leaderboards.models import League, Membership, Season

_LATEST = 20


class _Decision(forms.Form):
    action = forms.ChoiceField(choices=[(x, x) for x in ("rename", "hand_over", "close", "reopen")])
    subject = forms.CharField(required=False)
    name = forms.CharField(required=False)
    reason = forms.CharField(max_length=300, required=False)


@admin.register(League)
class LeagueAdmin(ModerationAdmin):
    title = "Clubs"
    when_empty = "Nobody has started a club yet."
    view_permission = "leaderboards.view_league"
    list_display = ["name", "members", "state"]
    list_filter = [
        choice_filter(
            "state",
            "state",
            {"open": ("Open", Q(closed_at=None)), "closed": ("Closed", ~Q(closed_at=None))},
        )
    ]
    search_fields = ["name"]
    search_help_text = "Club, member, season or link"
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[League]:
        members = roster.active().filter(league=OuterRef("pk")).order_by().values("league")
        return League.objects.annotate(size=Subquery(members.annotate(n=Count("pk")).values("n")))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[League], search_term: str
    ) -> tuple[QuerySet[League], bool]:
        if not (text := search_term.strip()):
            return queryset, False
        members = Membership.objects.filter(
            Q(name__icontains=text) | Q(player__name__icontains=text)
        )
        parts = text.split("/")
        return queryset.filter(
            Q(name__icontains=text)
            | Q(key__in=parts)
            | Q(invitation__in=parts)
            | Q(pk__in=members.values("league"))
            | Q(pk__in=Season.objects.filter(name__icontains=text).values("league"))
        ), False

    @admin.display(ordering="size")
    def members(self, league: Any) -> int:
        return league.size or 0

    def state(self, league: League) -> str:
        return (
            format_html('<span class="badge bad">{}</span>', "Closed") if league.closed_at else ""
        )

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        league = self.find(request, object_id)
        if request.method == "POST":
            require(request, "leaderboards.change_league")
            with showing_refusals(request):
                _decide(request, league)
                messages.success(request, "Done.")
                return redirect(request.path)
            league = self.find(request, object_id)
        return self.page(
            request,
            "club.html",
            title=league.name,
            league=league,
            members=leagues.members_of(league),
            named=_named(league),
            tournaments=[*hosting.coming(league)[:_LATEST], *hosting.past(league)[:_LATEST]],
            entries=audit_log.about(league)[:_LATEST],
            typed=request.POST,
        )


def _named(league: League) -> dict[str, dict[str, moderating.Named]]:
    """Everything in the club that has a name, by kind and by the form's value for it."""
    seats = roster.seats(league)
    former = {row.player_id: row for row in moderating.former_places(league)}
    return {
        "The club": {"club": league},
        "Seasons": {f"season-{each.pk}": each for each in league.seasons.order_by("-first_day")},
        "Members": {f"member-{each.pk}": each for each in seats.select_related("player")},
        "Former members in past seasons": {f"place-{each.pk}": each for each in former.values()},
    }


@transaction.atomic
def _decide(request: HttpRequest, league: League) -> None:
    form = cleaned(_Decision(request.POST))
    refuse_if_logged(request, league)
    if form["action"] != "rename" and not form["reason"]:
        raise ValidationError("Give a reason.")
    common = {"moderator": actor(request), "league": league, "reason": form["reason"]}
    if form["action"] in ("close", "reopen"):
        moderating.set_closed(**common, is_closed=form["action"] == "close")
        return
    rows = {value: row for group in _named(league).values() for value, row in group.items()}
    row = rows.get(form["subject"])
    if form["action"] == "rename" and row is not None:
        moderating.rename(moderator=actor(request), row=row, name=form["name"])
    elif form["action"] == "hand_over" and isinstance(row, Membership):
        moderating.hand_over(**common, member_id=row.pk)
    else:
        raise ValidationError("Nothing was done: that is no longer in the club.")
