"""The calendar, in which a curator can swap the deal of a day that has not begun."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.html import format_html

from games.admin.desk.filters import VariantFilter
from games.admin.desk.layout import STYLE, layout_html
from games.engine import variants
from games.models import Daily, ProvedDeal
from games.services import dailies, days


class DealChoice(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, deal: ProvedDeal) -> str:
        url = reverse("admin:games_deal_change", args=[deal.pk])
        return format_html(
            'Grade {}, par {} (<a href="{}" target="_blank">deal {}</a>)',
            *(deal.grade, deal.par, url, deal.pk),
        )


class SwapForm(forms.ModelForm):  # type: ignore[type-arg]
    deal = DealChoice(
        queryset=ProvedDeal.objects.none(),
        widget=forms.RadioSelect,
        help_text="The proved, unused deals of this variant. The one you take off joins them.",
        error_messages={"invalid_choice": "That is not a proved, unused deal of this variant."},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        daily, choice = self.instance, self.fields["deal"]
        assert isinstance(choice, DealChoice)
        own = ProvedDeal.objects.filter(pk=daily.deal_id)
        choice.queryset = (dailies.pool(daily.game) | own).order_by("grade", "par")


class WhenFilter(admin.SimpleListFilter):
    title = "day"
    parameter_name = "when"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("past", "Earlier days")]

    def choices(self, changelist: Any) -> Any:
        default, *others = super().choices(changelist)
        return [{**default, "display": "From today on"}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Daily]) -> QuerySet[Daily]:
        if self.value() == "past":
            return queryset.filter(date__lt=days.today())
        return queryset.filter(date__gte=days.today())


@admin.register(Daily)
class DailyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = SwapForm
    list_display = ["day", "variant_name", "deal", "grade", "par", "can_swap"]
    list_filter = [WhenFilter, VariantFilter]
    list_select_related = ["deal"]
    ordering = ["date", "game"]
    readonly_fields = ["day", "layout", "frozen_deal"]

    class Media:
        css = STYLE

    def get_queryset(self, request: HttpRequest) -> QuerySet[Daily]:
        return Daily.objects.filter(game__in=variants())

    def get_fields(self, request: HttpRequest, obj: Daily | None = None) -> list[Any]:
        can_change = self.has_change_permission(request, obj)
        return ["day", "layout", "deal" if can_change else "frozen_deal"]

    def get_form(self, request: HttpRequest, obj: Daily | None = None, **kwargs: Any) -> Any:  # type: ignore[override]
        if not self.has_change_permission(request, obj):
            kwargs["form"] = forms.ModelForm
        return super().get_form(request, obj, **kwargs)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Daily | None = None) -> bool:
        return super().has_change_permission(request, obj) and (obj is None or self.can_swap(obj))

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except IntegrityError:
            messages.error(request, "That deal has just been given to another day. Choose again.")
            return HttpResponseRedirect(request.path)

    @admin.display(ordering="date")
    def day(self, daily: Daily) -> str:
        return f"{daily.date:%a} {daily.date}"

    @admin.display(description="variant", ordering="game")
    def variant_name(self, daily: Daily) -> str:
        return daily.variant.name

    @admin.display(ordering="deal__grade")
    def grade(self, daily: Daily) -> int:
        return daily.deal.grade

    @admin.display(ordering="deal__par")
    def par(self, daily: Daily) -> int:
        return daily.deal.par

    @admin.display(boolean=True, description="can be swapped")
    def can_swap(self, daily: Daily) -> bool:
        return daily.date > days.today()

    @admin.display(description="deal")
    def frozen_deal(self, daily: Daily) -> str:
        return f"{daily.deal}. Only the deal of a day that has not begun can be swapped."

    def layout(self, daily: Daily) -> str:
        return layout_html(daily.deal)
