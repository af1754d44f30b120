"""Plans a league's seasons, and freezes each one's table when it is over."""

from datetime import date, timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from accounts.models import Player
from games.common import days, due, removed_labels
from leaderboards.leagues import leagues, roster, season_points
from leaderboards.models import League, Role, Season, SeasonPlace

MOST_DAYS = 366
MOST_BEST = 1000
# A win that arrived just in time may still be on its way to the database.
_SETTLING = timedelta(seconds=5)
# How often, and for how long, the end of a tournament that began in the season is waited for.
_LOOK_AGAIN, _LONGEST_WAIT = timedelta(minutes=1), timedelta(days=1)


class SeasonPlan(BaseModel):
    name: str
    first_day: date
    last_day: date
    games: list[str] = Field(default=[], description="The variants that count. Empty for all.")
    counts: Season.Counts = Season.Counts.BOTH
    best: int | None = Field(default=None, description="Counts only each member's best results.")


def find(league: League, key: str) -> Season:
    season = league.seasons.filter(key=key).first() if key.isalnum() else None
    if season is None:
        raise Http404(_("The club has no such season."))
    return season


def leading(league: League) -> Season | None:
    """The season under way. Between two, the one that has just ended, or else the next."""
    today = days.today()
    begun = league.seasons.filter(first_day__lte=today).order_by("first_day").last()
    if begun and begun.last_day >= today - timedelta(days=7):
        return begun
    return league.seasons.filter(first_day__gt=today).order_by("first_day").first()


def create(*, player: Player, league: League, plan: SeasonPlan) -> Season:
    with roster.acting(player, league, Role.ORGANISER):
        return _store(Season(league=league), plan)


def change(*, player: Player, league: League, key: str, plan: SeasonPlan) -> Season:
    with roster.acting(player, league, Role.ORGANISER):
        season = find(league, key)
        removed_labels.refuse("season", season.pk, leagues.clean_name(plan.name))
        if not days.is_ranking_closed(season.last_day):
            return _store(season, plan)
        if plan.model_copy(update={"name": season.name}) != plan_of(season):
            raise ValidationError(_("The season is over, so only its name can change."))
        season.name = leagues.clean_name(plan.name)
        season.save(update_fields=["name"])
        return season


def delete(*, player: Player, league: League, key: str) -> None:
    """Only the owner can delete a season that has its champion."""
    with roster.acting(player, league, Role.ORGANISER) as own:
        season = find(league, key)
        if season.frozen_at and roster.role_of(own) < Role.OWNER:
            raise roster.refusal(Role.OWNER)
        _FREEZING.cancel(season.pk)
        season.delete()


def plan_of(season: Season) -> SeasonPlan:
    return SeasonPlan.model_validate(season, from_attributes=True)


def _store(season: Season, plan: SeasonPlan) -> Season:
    _check_dates(season, plan)
    if not set(plan.games) <= {*settings.GAMES, *season.games}:
        raise ValidationError(_("One of those games is not played here."))
    if plan.best is not None and not 1 <= plan.best <= MOST_BEST:
        raise ValidationError(
            _("The number of best results is from 1 to %(most)d.") % {"most": MOST_BEST}
        )
    season.name, season.games = leagues.clean_name(plan.name), list(dict.fromkeys(plan.games))
    season.first_day, season.last_day = plan.first_day, plan.last_day
    season.counts, season.best = plan.counts, plan.best
    season.save()
    _FREEZING.schedule(season.pk, days.ranking_closes_at(season.last_day) + _SETTLING)
    return season


def _check_dates(season: Season, plan: SeasonPlan) -> None:
    first, last, today = plan.first_day, plan.last_day, days.today()
    if last < first:
        raise ValidationError(_("The last day cannot be before the first."))
    if last < today and last != season.last_day:
        raise ValidationError(_("The last day cannot be in the past."))
    if (last - first).days >= MOST_DAYS or (first - today).days > MOST_DAYS:
        raise ValidationError(_("A season lasts a year at most, and starts within a year."))
    others = season.league.seasons.exclude(pk=season.pk)
    if other := others.filter(first_day__lte=last, last_day__gte=first).first():
        raise ValidationError(_("Those dates overlap with %(name)s.") % {"name": other.name})


def _freeze(season_id: int) -> None:
    waiting = Season.objects.filter(pk=season_id, frozen_at=None).select_related("league")
    if (season := waiting.first()) is None:
        return
    # This reads the dailies before the lock is taken. The count under the lock reuses them.
    season_points.count(season)
    with roster.changing(season.league):
        season, now = waiting.first(), timezone.now()
        if season is None or not days.is_ranking_closed(season.last_day):
            return
        is_playing = season_points.tournaments_of(season).filter(ended_at=None).exists()
        if is_playing and now < days.ranking_closes_at(season.last_day) + _LONGEST_WAIT:
            _FREEZING.schedule(season.pk, now + _LOOK_AGAIN)
            return
        SeasonPlace.objects.bulk_create(season_points.count(season))
        waiting.update(frozen_at=now)


_FREEZING = due.Job("freeze a season", _freeze, late_limit=None)
