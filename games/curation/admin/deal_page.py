"""The page of one deal: its facts, its cards if the curator asks for them, and its actions."""

from datetime import date

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, reverse
from django.views.decorators.http import require_POST

from accounts import batches
from games.admin.layout import layout_html
from games.admin.pages import actor, cleaned, page, route, showing_refusals
from games.admin.stale import refuse_if_changed
from games.common import audit_log, days
from games.copies.shown import note_solution
from games.curation import calendar, orders, seen_deals
from games.curation.admin import forms, pinning
from games.curation.admin.calendar_page import month_url
from games.curation.admin.filters import USE, USES
from games.dailies import pool
from games.deals import review
from games.models import Daily, Deal
from games.models.deal import LOST_RULES
from games.replays import recordings

_REJECTED_AT_A_TIME = 10


def urls() -> list[URLPattern]:
    return [
        route("<int:pk>/change/", show, "deal_change", "view_deal"),
        route("<int:pk>/reveal/", reveal, "deal_reveal", "view_deal"),
        route("<int:pk>/proof/", watch, "deal_proof", "view_deal"),
        route("<int:pk>/play/", play, "deal_play", "view_deal"),
        route("<int:pk>/approve/", approve, "deal_approve", "change_deal"),
        route("<int:pk>/reject/", reject, "deal_reject", "change_deal"),
        route("<int:pk>/solve/", solve, "deal_solve", "add_order"),
        route("<int:pk>/pin/", pin, "deal_pin", "change_daily"),
    ]


def show(request: HttpRequest, pk: int) -> HttpResponse:
    deal = _find(pk)
    daily, asked = getattr(deal.proved, "daily", None), forms.DayForm(request.GET)
    is_being_raced = seen_deals.is_being_raced(deal)
    is_shown = not is_being_raced and _look_if_free(request, deal)
    if is_shown and deal.proved:
        note_solution(deal.proved)  # the page has it as text
    return page(
        request,
        "deal",
        title=str(deal),
        deal=deal,
        daily=daily,
        frozen=daily and calendar.why_frozen(daily.game, daily.date),
        use=USES[Deal.objects.values_list(USE, flat=True).get(pk=pk)][0],
        layout=layout_html(deal) if is_shown else None,
        is_being_raced=is_being_raced,
        can_be_pinned=deal.game in settings.GAMES and calendar.why_unfit(deal) is None,
        pinned=_pinned_day(deal, asked.cleaned_data["day"]) if asked.is_valid() else None,
        today=days.today(),
        order=deal.orders.order_by("pk").last(),
        next_deal=_next_unreviewed(deal),
        search_form=forms.SearchForm(),
        seen_by=deal.sighting_set.select_related("player").order_by("pk"),
        log=audit_log.about(deal),
    )


@require_POST
def reveal(request: HttpRequest, pk: int) -> HttpResponse:
    deal, player = _find(pk), actor(request)
    if not seen_deals.is_being_raced(deal) and seen_deals.costs_a_rank(player=player, deal=deal):
        seen_deals.note(player=player, deal_ids=[pk])
        audit_log.record(by=player, subject=deal, text=audit_log.LOOKED)
    return redirect(_url(pk))


def watch(request: HttpRequest, pk: int, practise: bool = False) -> HttpResponse:
    deal = _find(pk)
    if deal.proved is None:
        raise Http404("This deal has no proof.")
    if seen_deals.is_being_raced(deal):
        raise PermissionDenied("A race, a duel or a tournament keeps this deal secret.")
    if not _look_if_free(request, deal):
        return redirect(_url(pk))  # that page warns of the cost
    note_solution(deal.proved)
    recording = recordings.of_proof(deal.proved)
    shown = recording.for_viewer(title=str(deal), back=_url(pk), practise=practise)
    return render(request, "replays/viewer.html", {"recording": shown})


def play(request: HttpRequest, pk: int) -> HttpResponse:
    return watch(request, pk, practise=True)


@require_POST
def approve(request: HttpRequest, pk: int) -> HttpResponse:
    with showing_refusals(request), transaction.atomic():
        review.approve(deal=_unchanged_review(request, pk), by=actor(request))
        messages.success(request, "Approved.")
    return redirect(_url(pk))


@require_POST
def reject(request: HttpRequest, pk: int) -> HttpResponse:
    with showing_refusals(request), transaction.atomic():
        deal = _unchanged_review(request, pk)
        reject_all(request, [deal], **cleaned(forms.RejectForm(request.POST)))
    return redirect(_url(pk))


def reject_all(request: HttpRequest, deals: list[Deal], note: str) -> None:
    """Rejects the deals, and tells the curator what happened to each day that had one of them."""
    planned = Daily.objects.filter(deal_id__in=[deal.pk for deal in deals])
    for daily in planned.filter(is_pinned=True):
        change = f"deal {daily.deal_id} has been pinned to {daily.date}"
        refuse_if_changed(request, f"day_of_{daily.deal_id}", daily.date, change)
    had = {daily.deal_id: daily for daily in planned}
    left = deals.copy()

    def reject_some(count: int) -> bool:
        for deal in left[:count]:
            if frozen := review.reject(deal=deal, note=note, by=actor(request)):
                had.pop(deal.pk, None)
                messages.warning(request, f"{frozen} is frozen and keeps {deal}. It can be voided.")
        del left[:count]
        return bool(left)

    batches.repeat(reject_some, _REJECTED_AT_A_TIME)
    messages.success(request, "Rejected." if len(deals) == 1 else f"Rejected {len(deals)} deals.")
    for old in had.values():
        new = Daily.objects.filter(game=old.game, date=old.date).first()
        now = f"now has deal {new.deal_id}" if new else "is now a gap"
        chosen = "its pinned deal" if old.is_pinned else "deal"
        messages.warning(request, f"{old} lost {chosen} {old.deal_id}, and {now}.")


@require_POST
def solve(request: HttpRequest, pk: int) -> HttpResponse:
    with showing_refusals(request):
        seconds = cleaned(forms.SearchForm(request.POST))["seconds"]
        orders.order_search(deal=_find(pk), seconds=seconds, by=actor(request))
    return redirect(_url(pk))


@require_POST
def pin(request: HttpRequest, pk: int) -> HttpResponse:
    deal = _find(pk)
    with showing_refusals(request):
        day = cleaned(forms.DayForm(request.POST))["day"]
        # This page does not show the calendar, so it asks before replacing another pinned deal.
        pinned = _pinned_day(deal, day)
        if pinned and not request.POST.get("seen_pin"):
            text = f"Nothing was done yet: deal {pinned.deal_id} is pinned to {day}."
            messages.warning(request, text)
            return redirect(f"{_url(pk)}?day={day}")
        messages.success(request, pinning.pin(request, deal, day))
        return redirect(month_url(deal.game, day))
    return redirect(_url(pk))


def _pinned_day(deal: Deal, day: date) -> Daily | None:
    """The daily whose pinned deal would be replaced by pinning this one, if any."""
    if calendar.why_frozen(deal.game, day) or calendar.why_unfit(deal):
        return None
    return Daily.objects.filter(game=deal.game, date=day, is_pinned=True).first()


def _unchanged_review(request: HttpRequest, pk: int) -> Deal:
    deal = _find(pk)
    now = Deal.objects.select_for_update().get(pk=pk)
    change = f"it has been {now.review}" + f" (“{now.review_note}”)" * bool(now.review_note)
    refuse_if_changed(request, "review", now.review, change)
    return deal


def _next_unreviewed(deal: Deal) -> Deal | None:
    """The next unreviewed deal in the pool's list, starting again from the top after the last."""
    waiting = pool.of(deal.game).filter(review=Deal.Review.NONE).order_by("-pk")
    return waiting.filter(pk__lt=deal.pk).first() or waiting.filter(pk__gt=deal.pk).first()


def _look_if_free(request: HttpRequest, deal: Deal) -> bool:
    """Records a look at the cards unless it would cost a rank, which only `reveal` may do."""
    if seen_deals.costs_a_rank(player=actor(request), deal=deal):
        return False
    seen_deals.note(player=actor(request), deal_ids=[deal.pk])
    return True


def _find(pk: int) -> Deal:
    known = Deal.objects.select_related("proveddeal__daily").exclude(rules_digest=LOST_RULES)
    return get_object_or_404(known, id=pk)


def _url(pk: int) -> str:
    return reverse("admin:games_deal_change", args=[pk])
