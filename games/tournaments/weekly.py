"""Makes next week's tournament, and the site's own weekly one."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from games.common import days
from games.common.lead_games import lead_games
from games.models.tournament import Entrant, Round, Tournament
from games.tournaments import access, signals

_WEEK = timedelta(days=7)
# A series ends after so many weeks in which nobody played, unless it is the site's.
_EMPTY_WEEKS = 4
_SUNDAY, _HOUR, _ROUNDS, _SECONDS, _BREAK_SECONDS = 6, 19, 3, 600, 60
_SITE_SERIES = "weekly"


def repeat(earlier: Tournament) -> Tournament | None:
    """Takes one that has just ended. Own deals, extensions and entrants stay behind."""
    rounds = [round for round in earlier.rounds.all() if round.game in settings.GAMES]
    if not (earlier.repeats_weekly and rounds and _is_wanted(earlier)):
        return None
    # Adding to a time in its own zone keeps the hour through daylight saving.
    starts_at = earlier.starts_at.astimezone(ZoneInfo(earlier.zone)) + _WEEK
    while starts_at <= timezone.now():
        starts_at += _WEEK
    kept = ("name", "director", "is_public", "break_seconds", "repeats_weekly", "zone", "series")
    later = Tournament.objects.create(
        starts_at=starts_at, next_at=starts_at, **{name: getattr(earlier, name) for name in kept}
    )
    Round.objects.bulk_create(
        Round(
            tournament=later,
            number=n,
            game=each.game,
            grade=each.grade,
            seconds=each.planned_seconds,
        )
        for n, each in enumerate(rounds, start=1)
    )
    signals.repeated.send(Tournament, earlier=earlier, later=later)
    return later


def latest_after(tournament: Tournament) -> Tournament | None:
    later = Tournament.objects.filter(series=tournament.series, pk__gt=tournament.pk)
    return later.filter(is_closed=False, is_cancelled=False).order_by("pk").last()


def found_site_series() -> Tournament | None:
    """Gives the site its weekly tournament, once. If a curator cancels it, it stays cancelled."""
    if Tournament.objects.filter(series=_SITE_SERIES).exists():
        return None
    zone, today = timezone.get_default_timezone(), days.today()
    starts_at = datetime.combine(today + timedelta(_SUNDAY - today.weekday()), time(_HOUR), zone)
    starts_at += _WEEK if starts_at < timezone.now() + timedelta(hours=1) else timedelta()
    tournament = Tournament.objects.create(
        key=_SITE_SERIES,  # so two workers cannot both make it
        is_public=True,
        starts_at=starts_at,
        next_at=starts_at,
        break_seconds=_BREAK_SECONDS,
        repeats_weekly=True,
        zone=settings.TIME_ZONE,
        series=_SITE_SERIES,
    )
    games = lead_games()
    Round.objects.bulk_create(
        Round(tournament=tournament, number=n + 1, game=games[n % len(games)], seconds=_SECONDS)
        for n in range(_ROUNDS)
    )
    return tournament


def _is_wanted(earlier: Tournament) -> bool:
    if earlier.is_public:
        return True
    has_director = earlier.director is not None and not earlier.director.is_banned
    recent = Tournament.objects.filter(series=earlier.series).order_by("-pk")[:_EMPTY_WEEKS]
    ids = list(recent.values_list("pk", flat=True))
    played = Entrant.objects.filter(tournament__in=ids, has_played=True)
    is_alive = len(ids) < _EMPTY_WEEKS or played.exists()
    return is_alive and (has_director or access.host_of(earlier, None) is not None)
