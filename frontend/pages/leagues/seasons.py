"""A season's table, and the form that plans a season or changes it."""

from datetime import timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.pages.board_filters import PAGE_SIZE, offset_of, paging, variant_names
from frontend.pages.leagues.common import about, answer, for_members, reportable, show
from games.common import days
from leaderboards.leagues import roster, season_table, seasons
from leaderboards.leagues.seasons import SeasonPlan
from leaderboards.models import League, Membership, Role, Season
from leaderboards.profiles.public import profiles_in

_USUAL_LENGTH = timedelta(weeks=12)


class _PlanForm(forms.Form):
    """Only reads the fields. `seasons` has the rules."""

    name = forms.CharField(label=gettext_lazy("Name"))
    first_day = forms.DateField(label=gettext_lazy("First day"))
    last_day = forms.DateField(label=gettext_lazy("Last day"))
    counts = forms.ChoiceField(label=gettext_lazy("What counts"), choices=Season.Counts.choices)
    best = forms.IntegerField(label=gettext_lazy("Best results"), required=False)


def describe(season: Season) -> dict[str, Any]:
    """What `season-terms.html` says of a season."""
    names = variant_names()
    return {
        "season": season,
        "season_games": [names.get(game, game) for game in season.games],
        "has_begun": season.first_day <= days.today(),
    }


@for_members
def one_season(request: HttpRequest, own: Membership, season_key: str) -> HttpResponse:
    season = seasons.find(own.league, season_key)
    table = season_table.table(
        season, limit=PAGE_SIZE, offset=offset_of(request), viewer=own.player
    )
    context = {
        "table": table,
        "reportable": reportable(own, (row.name for row in table.entries), season),
        "profiles": profiles_in(own.league),
        "paging": paging(request, table.total, table.my_position),
    }
    return show(request, "leagues/season.html", about(own) | describe(season) | context)


@for_members
def plan_season(request: HttpRequest, own: Membership, season_key: str = "") -> HttpResponse:
    player, league = own.player, own.league
    if roster.role_of(own) < Role.ORGANISER:
        raise roster.refusal(Role.ORGANISER)
    season = seasons.find(league, season_key) if season_key else None
    plan = seasons.plan_of(season) if season else _usual_plan(league)
    is_over = bool(season and days.is_ranking_closed(season.last_day))
    typed = plan.model_dump(mode="json")
    if request.method == "POST" and is_over:
        typed["name"] = request.POST.get("name", "")
    elif request.method == "POST":
        typed = request.POST.dict() | {"games": request.POST.getlist("games")}

    def save() -> str:
        if season is None:
            seasons.create(player=player, league=league, plan=_read(typed))
        elif "delete" in request.POST:
            seasons.delete(player=player, league=league, key=season.key)
        else:
            seasons.change(player=player, league=league, key=season.key, plan=_read(typed))
            return reverse("league_season", args=[league.key, season.key])
        return reverse("league", args=[league.key])

    if isinstance(outcome := answer(request, save), HttpResponse):
        return outcome
    context = {
        "season": season,
        "is_over": is_over,
        "typed": typed,
        "games": variant_names(),
        "most_best": seasons.MOST_BEST,
    }
    return show(request, "leagues/season-form.html", about(own) | context, outcome)


def _usual_plan(league: League) -> SeasonPlan:
    """It follows the league's latest season, and counts what that one counts."""
    latest = league.seasons.order_by("last_day").last()
    first = max(days.today(), latest.last_day + timedelta(days=1)) if latest else days.today()
    own = {
        "name": _("Season %(number)d") % {"number": league.seasons.count() + 1},
        "first_day": first,
        "last_day": first + _USUAL_LENGTH - timedelta(days=1),
    }
    return SeasonPlan.model_validate((dict(seasons.plan_of(latest)) if latest else {}) | own)


def _read(typed: dict[str, Any]) -> SeasonPlan:
    form = _PlanForm(typed)
    if not form.is_valid():
        raise ValidationError(
            [f"{field.label}: {field.errors[0]}" for field in form if field.errors]
        )
    return SeasonPlan(**form.cleaned_data, games=typed["games"])


urlpatterns = [
    path("leagues/<slug:key>/seasons/new/", plan_season, name="league_season_new"),
    path("leagues/<slug:key>/seasons/<slug:season_key>/", one_season, name="league_season"),
    path(
        "leagues/<slug:key>/seasons/<slug:season_key>/change/",
        plan_season,
        name="league_season_change",
    ),
]
