"""The list of deals. It shows no card, so reading it costs nobody a rank."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from accounts.admin_lists import few
from games.admin.lists import ListAdmin
from games.admin.pages import actor, page, showing_refusals
from games.admin.stale import refuse_if_logged
from games.admin.tags import careful_play, grade_badge, review_badge
from games.common import days
from games.curation import orders
from games.curation.admin import deal_page, forms
from games.curation.admin.filters import POOL_FILTERS, USE, USES
from games.deals import review
from games.models import Deal
from games.models.deal import LOST_RULES, UNUSUAL, name_of_game


@admin.register(Deal)
class DealAdmin(ListAdmin):
    title = "Pool"
    change_list_template = "admin/games/desk/pool.html"
    list_display = [
        "name",
        "grade",
        "par",
        "careful",
        "verdict",
        "use",
        "reviewed",
        "source",
        "added",
        "notes",
    ]
    list_filter = (*POOL_FILTERS,)
    ordering = ["-id"]
    search_fields = ["note", "review_note"]
    search_help_text = "Note or #"
    actions: list[Any] = ["approve", "reject", "solve_again"]

    def get_urls(self) -> list[URLPattern]:
        changelist = self.admin_site.admin_view(self.changelist_view)
        return [path("", changelist, name="games_deal_changelist"), *deal_page.urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deal]:
        known = Deal.objects.exclude(rules_digest=LOST_RULES)
        return known.select_related("proveddeal__daily").annotate(use=USE)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Deal], search_term: str
    ) -> tuple[QuerySet[Deal], bool]:
        if not (text := search_term.removeprefix("#").strip()):
            return queryset, False
        found = (
            super().get_search_results(request, Deal.objects.filter(UNUSUAL), text)[0].values("pk")
        )
        if text.isdecimal() and len(text) < 10:
            found = found.union(
                Deal.objects.filter(Q(pk=int(text)) | Q(number=int(text))).values("pk")
            )
        return queryset.filter(pk__in=found), False

    def has_order_permission(self, request: HttpRequest) -> bool:
        return actor(request).has_perm("games.add_order")

    @admin.action(description="Approve", permissions=["change"])
    def approve(self, request: HttpRequest, deals: QuerySet[Deal]) -> None:
        _for_each(request, deals, "Approved", review.approve)

    @admin.action(description="Reject with a note", permissions=["change"])
    def reject(self, request: HttpRequest, deals: QuerySet[Deal]) -> HttpResponse | None:
        with showing_refusals(request):
            chosen = few(deals, "deals")
            form = forms.RejectForm(request.POST if "note" in request.POST else None)
            if not form.is_valid():
                return page(request, "reject", title="Reject deals", deals=chosen, form=form)
            deal_page.reject_all(request, chosen, **form.cleaned_data)
        return None

    @admin.action(description="Solve again for a minute", permissions=["order"])
    def solve_again(self, request: HttpRequest, deals: QuerySet[Deal]) -> None:
        _for_each(
            request, deals, "Asked the solver about", partial(orders.order_search, seconds=60)
        )

    @admin.display(description="deal", ordering="game")
    def name(self, deal: Deal) -> str:
        return f"{name_of_game(deal.game)} #{deal.pk}"

    @admin.display(ordering="proveddeal__grade")
    def grade(self, deal: Deal) -> str | None:
        return grade_badge(deal.proved.grade) if deal.proved else None

    @admin.display(ordering="proveddeal__par")
    def par(self, deal: Deal) -> int | None:
        return deal.proved.par if deal.proved else None

    @admin.display(description="careful play", ordering="proveddeal__careful_percent")
    def careful(self, deal: Deal) -> str | None:
        return careful_play(deal.proved) if deal.proved else None

    @admin.display(ordering="use")
    def use(self, deal: Any) -> str:
        if daily := getattr(deal.proved, "daily", None):
            url = reverse("admin:games_daily_change", args=[daily.pk])
            return format_html('<a href="{}">Daily of {}</a>', url, daily.date.isoformat())
        return USES[deal.use][0]

    @admin.display(description="review", ordering="review")
    def reviewed(self, deal: Deal) -> str | None:
        return review_badge(deal) or None

    @admin.display(ordering="created_at")
    def added(self, deal: Deal) -> str:
        return days.day_of(deal.created_at).isoformat()

    @admin.display(description="note")
    def notes(self, deal: Deal) -> str:
        return Truncator(deal.review_note or deal.note).chars(40)


def _for_each(
    request: HttpRequest, deals: QuerySet[Deal], did: str, act: Callable[..., object]
) -> None:
    done, refusals = 0, []
    with showing_refusals(request):
        for deal in few(deals, "deals"):
            try:
                refuse_if_logged(request, deal)
                act(deal=deal, by=actor(request))
                done += 1
            except ValidationError as error:
                refusals += error.messages
    if done:
        messages.success(request, f"{did} {done} deal{pluralize(done)}.")
    if refusals:
        messages.warning(request, f"Left out {len(refusals)}. {refusals[0]}")
