"""One day of one variant, and the changes that a curator can make to it."""

from collections.abc import Callable
from datetime import date, timedelta

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Window
from django.db.models.functions import Abs, RowNumber
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.admin.pages import actor, cleaned, page, showing_refusals
from games.admin.stale import refuse_if_changed
from games.common import audit_log, days
from games.curation import calendar
from games.curation.admin import forms, pinning
from games.curation.admin.calendar_page import game_and_day, month_url
from games.dailies import participation, pool, schedule
from games.engine import get_variant
from games.medals import day_report
from games.models import Daily, Deal, ProvedDeal

_OFFERED_PER_GRADE = 4
_SWAP_REACH = timedelta(days=45)


def show(request: HttpRequest, game: str, text: str) -> HttpResponse:
    game, day = game_and_day(game, text)
    daily = Daily.objects.select_related("deal").filter(game=game, date=day).first()
    has_begun = day <= days.today()
    return page(
        request,
        "day",
        title=f"{get_variant(game).name}, {day:%A} {day.day} {day:%B %Y}",
        game=game,
        day=day,
        daily=daily,
        day_title=calendar.title_of(game, day),
        titles=_titles(day),
        has_begun=has_begun,
        frozen=calendar.why_frozen(game, day),
        usual_grade=schedule.grade_for(day),
        offered=_offered(game, day),
        other_days=_other_days(game, day),
        turnout=participation.of([daily])[daily.pk] if daily and has_begun else None,
        medals=day_report.of(daily) if daily else None,
        log=audit_log.about(daily) if daily else [],
        calendar=month_url(game, day),
        day_before=day - timedelta(days=1),
        day_after=day + timedelta(days=1),
    )


def show_daily(request: HttpRequest, pk: int) -> HttpResponse:
    daily = Daily.objects.filter(id=pk).first()
    if daily is None:  # the log still links to it
        messages.info(request, "That day has been cleared since.")
        return redirect("admin:games_daily_changelist")
    if daily.game not in settings.GAMES:  # it has no calendar
        messages.info(request, "That game is no longer offered, so here is the day's deal.")
        return redirect("admin:games_deal_change", daily.deal_id)
    return redirect("admin:games_daily_day", daily.game, daily.date)


@require_POST
def change(request: HttpRequest, game: str, text: str, action: str) -> HttpResponse:
    game, day = game_and_day(game, text)
    if action not in _ACTIONS:
        raise Http404("A day cannot be changed in that way.")
    with showing_refusals(request):
        with transaction.atomic():
            done = _ACTIONS[action](request, game, day)
        messages.success(request, done)
        return redirect(month_url(game, day))
    return redirect("admin:games_daily_day", game, day)


def _offered(game: str, day: date) -> list[ProvedDeal]:
    """A few deals of each grade, nearest to the day's grade first, then approved, then newest."""
    turn = Window(RowNumber(), partition_by="grade", order_by=[F("review").desc(), F("pk").desc()])
    firsts = pool.of(game).annotate(turn=turn).filter(turn__lte=_OFFERED_PER_GRADE)
    few = ProvedDeal.objects.filter(pk__in=list(firsts.values_list("pk", flat=True)))
    distance = Abs(F("grade") - schedule.grade_for(day))
    return list(few.order_by(distance, "grade", "-review", "-pk"))


def _titles(day: date) -> dict[str, str]:
    return {game: calendar.title_of(game, day) for game in settings.GAMES}


def _other_days(game: str, day: date) -> list[tuple[date, Daily | None]]:
    first, last = max(days.today(), day - _SWAP_REACH), day + _SWAP_REACH
    near = Daily.objects.filter(game=game, date__range=(first, last))
    found = {daily.date: daily for daily in near.select_related("deal")}
    closed = {day, first} if calendar.why_frozen(game, first) else {day}
    return [
        (other, found.get(other)) for other in schedule.span(first, last) if other not in closed
    ]


def _pin(request: HttpRequest, game: str, day: date) -> str:
    number = cleaned(forms.DealForm(request.POST))["deal"]
    deal = Deal.objects.filter(id=number, game=game).first()
    if deal is None:
        raise ValidationError(f"{get_variant(game).name} has no deal {number}.")
    return pinning.pin(request, deal, day)


def _swap(request: HttpRequest, game: str, day: date) -> str:
    other = cleaned(forms.DayForm(request.POST))["day"]
    for each in sorted([day, other]):
        _check_deal(request, game, each)
    calendar.swap(game=game, one=day, other=other, by=actor(request))
    return f"Swapped {day} and {other}."


def _clear(request: HttpRequest, game: str, day: date) -> str:
    _check_deal(request, game, day)
    pinning.check_pin(request, game, day)
    calendar.clear(game=game, day=day, by=actor(request))
    return f"{day} is left to automatic scheduling."


def _title(request: HttpRequest, game: str, day: date) -> str:
    asked = cleaned(forms.TitleForm(request.POST))
    title = asked["title"]
    pinning.locked_day(game, day)
    now = calendar.title_of(game, day)
    refuse_if_changed(request, "title", now, f"the title has become “{now}”")
    others = _titles(day) if asked["every_variant"] else {}
    for other, old in others.items():
        change = f"{get_variant(other).name} has got the title “{old}”"
        refuse_if_changed(request, f"title_{other}", old, change)
    calendar.set_title(game=game, day=day, title=title, by=actor(request))
    for other, old in others.items():
        try:
            if other != game:
                calendar.set_title(game=other, day=day, title=title, by=actor(request))
                if old and old != title:
                    messages.info(request, f"{get_variant(other).name} had the title “{old}”.")
        except ValidationError as error:
            messages.warning(request, f"{get_variant(other).name}: {error.messages[0]}")
    return f"{day} is titled “{title}”." if title else f"{day} has no title."


def _void(request: HttpRequest, game: str, day: date) -> str:
    reason = cleaned(forms.VoidForm(request.POST))["reason"]
    _set_void_reason(request, game, day, reason)
    return f"{day} is void, and players see why."


def _unvoid(request: HttpRequest, game: str, day: date) -> str:
    _set_void_reason(request, game, day, "")
    return f"{day} counts again."


def _set_void_reason(request: HttpRequest, game: str, day: date, reason: str) -> None:
    daily = pinning.locked_day(game, day)
    if daily is None:
        raise ValidationError(f"{day} has no deal.")
    now = daily.void_reason
    change = f"it has been voided: “{now}”" if now else "it has been made to count again"
    refuse_if_changed(request, "void", now, change)
    if not (now or reason):
        raise ValidationError(f"{day} is not void.")
    calendar.set_void_reason(daily=daily, reason=reason, by=actor(request))


def _check_deal(request: HttpRequest, game: str, day: date) -> None:
    daily = pinning.locked_day(game, day)
    change = f"{day} has got deal {daily.deal_id}" if daily else f"{day} has become a gap"
    refuse_if_changed(request, str(day), daily.deal_id if daily else "", change)


_ACTIONS: dict[str, Callable[[HttpRequest, str, date], str]] = {
    "pin": _pin,
    "swap": _swap,
    "clear": _clear,
    "title": _title,
    "void": _void,
    "unvoid": _unvoid,
}
