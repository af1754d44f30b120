"""The page for ordering deals and following the solver's progress."""

from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.views.decorators.http import require_POST

from games.admin.pages import DeskAdmin, actor, cleaned, page, route, showing_refusals
from games.curation import orders
from games.curation.admin.forms import OrderForm
from games.health import status as health
from games.models.curating import Order

_LIST = "admin:games_order_changelist"
_ENDED_SHOWN = 20


@admin.register(Order)
class OrderAdmin(DeskAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [
            route("", show, "order_changelist", "view_order"),
            route("place/", place, "order_place", "add_order"),
            route("<int:pk>/cancel/", cancel, "order_cancel", "change_order"),
        ]


def show(request: HttpRequest) -> HttpResponse:
    ended = Order.objects.filter(game__in=settings.GAMES).exclude(state=Order.State.OPEN)
    return page(
        request,
        "orders",
        title="Orders",
        form=OrderForm(initial=request.GET.dict()),
        open=orders.open_orders().order_by("-pk"),
        ended=ended.order_by("-pk")[:_ENDED_SHOWN],
        is_running=health.is_supply_running(),
    )


@require_POST
def place(request: HttpRequest) -> HttpResponse:
    with showing_refusals(request):
        orders.order_deals(**cleaned(OrderForm(request.POST)), by=actor(request))
    return redirect(_LIST)


@require_POST
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    if not orders.cancel(order=get_object_or_404(Order, id=pk), by=actor(request)):
        messages.error(request, "Nothing was cancelled: the order had ended already.")
    return redirect(_LIST)
