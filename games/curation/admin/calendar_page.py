"""The calendar page, which shows a month of one variant."""

from calendar import Calendar
from datetime import date, timedelta
from typing import NamedTuple

from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.admin.pages import actor, page, showing_refusals
from games.common import days
from games.curation import calendar, orders
from games.curation.admin.forms import games_on_offer
from games.dailies import participation, schedule
from games.engine import get_variant
from games.health import status as health
from games.models import Daily, Run
from games.models.curating import WaitingTitle

_EARLIEST = date(2000, 1, 1)


class Cell(NamedTuple):
    date: date
    daily: Daily | None
    title: str
    is_started: bool


def month_url(game: str, day: date) -> str:
    return f"{reverse('admin:games_daily_changelist')}?game={game}&month={day:%Y-%m}"


def game_and_day(game: str, text: str) -> tuple[str, date]:
    if game not in settings.GAMES:
        raise Http404("This site has no such variant.")
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Http404("There is no such day.") from None
    if not _EARLIEST <= day <= days.today() + calendar.FARTHEST:
        raise Http404("The calendar does not reach that far.")
    return game, day


def show(request: HttpRequest) -> HttpResponse:
    game, first = _game_and_month(request.GET)
    last, today = schedule.end_of_month(first), days.today()
    cells = _cells(game, first, last)
    played = [cell.daily for cell in cells.values() if cell.daily and cell.date <= today]
    turnouts = participation.of(played)
    gaps = _gaps_by_game(first, last)
    weeks = Calendar().monthdatescalendar(first.year, first.month)
    return page(
        request,
        "calendar",
        title=f"{get_variant(game).name}, {first:%B %Y}",
        game=game,
        month=first,
        today=today,
        earlier=month_url(game, first - timedelta(days=1)),
        later=month_url(game, last + timedelta(days=1)),
        variants=[(slug, name, gaps[slug]) for slug, name in games_on_offer()],
        weeks=[[cells.get(day) for day in week] for week in weeks],
        titled=[cell for cell in cells.values() if cell.title],
        gaps=gaps[game],
        all_gaps=sum(gaps.values()),
        orders=orders.open_orders().filter(month=first).order_by("pk"),
        is_running=health.is_supply_running(),
        played=[(daily, turnouts[daily.pk]) for daily in reversed(played)],
    )


@require_POST
def fill(request: HttpRequest) -> HttpResponse:
    game, month = _game_and_month(request.POST)
    games = settings.GAMES if "every_variant" in request.POST else [game]
    filled = ordered = 0
    with showing_refusals(request):
        for each in games:
            now, later = orders.fill_month(game=each, month=month, by=actor(request))
            filled, ordered = filled + now, ordered + later
    rest = f" The worker makes deals for the other {ordered}." if ordered else ""
    if ordered and not health.is_supply_running():
        rest = f" The other {ordered} must wait: the worker or beat is silent."
    messages.success(request, f"Filled {filled} day{pluralize(filled)} from the pool.{rest}")
    return redirect(month_url(game, month))


def _game_and_month(asked: QueryDict) -> tuple[str, date]:
    month = asked.get("month") or f"{days.today():%Y-%m}"
    return game_and_day(asked.get("game") or settings.GAMES[0], f"{month}-01")


def _cells(game: str, first: date, last: date) -> dict[date, Cell]:
    of_month = {"game": game, "date__range": (first, last)}
    titles = dict(WaitingTitle.objects.filter(**of_month).values_list("date", "title"))
    gaps = {day: Cell(day, None, titles.get(day, ""), False) for day in schedule.span(first, last)}
    found = Daily.objects.filter(**of_month).select_related("deal")
    return gaps | {
        daily.date: Cell(daily.date, daily, daily.title, daily.is_started)
        for daily in found.annotate(is_started=Exists(Run.objects.filter(daily=OuterRef("pk"))))
    }


def _gaps_by_game(first: date, last: date) -> dict[str, int]:
    first = max(first, days.today())
    coming = Daily.objects.filter(date__range=(first, last))
    taken = dict(coming.values_list("game").annotate(Count("pk")))
    return {game: len(schedule.span(first, last)) - taken.get(game, 0) for game in settings.GAMES}
