"""The deals that the solver has looked at. Only the solver writes them."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.admin.desk.filters import VariantFilter
from games.admin.desk.layout import STYLE, layout_html
from games.engine import variants
from games.models import Deal

_NOTHING = "–"


@admin.register(Deal)
class DealAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "verdict", "grade", "par", "use", "states", "created_at"]
    list_filter = [VariantFilter, "verdict", "proveddeal__grade", "proveddeal__is_public"]
    list_select_related = ["proveddeal__daily"]
    readonly_fields = [
        "verdict",
        "grade",
        "par",
        "use",
        "layout",
        "deck",
        "proof",
        "states",
        "cpu_ms",
        "created_at",
    ]
    fields = (*readonly_fields,)

    class Media:
        css = STYLE

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deal]:
        return Deal.objects.filter(game__in=variants())

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Deal | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Deal | None = None) -> bool:
        return False

    @admin.display(ordering="proveddeal__grade")
    def grade(self, deal: Deal) -> int | str:
        return deal.proved.grade if deal.proved else _NOTHING

    @admin.display(ordering="proveddeal__par")
    def par(self, deal: Deal) -> int | str:
        return deal.proved.par if deal.proved else _NOTHING

    @admin.display(ordering="proveddeal__daily__date")
    def use(self, deal: Deal) -> str:
        if deal.proved is None:
            return _NOTHING
        if daily := getattr(deal.proved, "daily", None):
            url = reverse("admin:games_daily_change", args=[daily.pk])
            return format_html('<a href="{}">Daily of {}</a>', url, daily.date.isoformat())
        return "Free play" if deal.proved.is_public else "In the pool"

    def proof(self, deal: Deal) -> str:
        return deal.proved.proof if deal.proved else _NOTHING

    def layout(self, deal: Deal) -> str:
        return layout_html(deal)
