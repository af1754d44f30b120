"""Downloads of deals: a page of its own, and actions for the list of deals."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponseBase

from accounts.downloads import download
from accounts.models import Player
from games.admin.pages import admin_page
from games.common import days
from games.curation.admin.deals import DealAdmin
from games.importing import exporting
from games.importing.admin.forms import game_choices
from games.models import Deal

_CONTENT_TYPES = {"jsonl": "application/jsonl", "csv": "text/csv"}
_SCOPES = {
    "known": "Free play and earlier days. No rank is at stake.",
    "pool": "The pool. You are unranked on any of them that becomes a daily.",
    "all": "Every proved deal. You are unranked on all the days that are planned, too.",
}


class ExportForm(forms.Form):
    scope = forms.ChoiceField(
        label="Deals", choices=_SCOPES, initial="known", widget=forms.RadioSelect
    )
    game = forms.ChoiceField(
        label="Variant", required=False, choices=lambda: game_choices("Every variant")
    )
    form = forms.ChoiceField(
        label="Format",
        choices={"csv": "CSV, for a spreadsheet", "jsonl": "JSON Lines"},
        initial="csv",
        widget=forms.RadioSelect,
    )

    def deals(self) -> QuerySet[Deal]:
        public = Q(proveddeal__is_public=True)
        scopes = {
            "known": public | Q(proveddeal__daily__date__lt=days.today()),
            "pool": ~public & Q(proveddeal__daily=None, proveddeal__is_raced=False),
            "all": Q(),
        }
        chosen = self.cleaned_data
        return exporting.proved_deals(chosen["game"]).filter(scopes[chosen["scope"]])


def export_page(request: HttpRequest) -> HttpResponseBase:
    form = ExportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if not form.deals().exists():
            form.add_error(None, "There are no such deals.")
        elif file := _download(request, form.deals(), form.cleaned_data["form"]):
            return file
    template = "admin/games/dealimport/export.html"
    return admin_page(request, template, title="Export deals", form=form)


def _download(request: HttpRequest, deals: QuerySet[Deal], form: str) -> HttpResponseBase | None:
    if not (isinstance(request.user, Player) and request.user.has_perm("games.export_deals")):
        raise PermissionDenied
    if raced := exporting.being_raced(deals):
        messages.warning(
            request, f"Deals left out of the export, as races or duels need them: {raced}."
        )
        if raced == deals.count():
            return None
    return download(
        exporting.lines_for(player=request.user, deals=deals, form=form),
        name=f"kabale-deals-{days.today()}.{form}",
        content_type=f"{_CONTENT_TYPES[form]}; charset=utf-8",
    )


@admin.action(description="Export as CSV (you will have seen them)")
def export_csv(
    model_admin: Any, request: HttpRequest, deals: QuerySet[Deal]
) -> HttpResponseBase | None:
    return _download(request, deals, "csv")


@admin.action(description="Export as JSON Lines (you will have seen them)")
def export_json(
    model_admin: Any, request: HttpRequest, deals: QuerySet[Deal]
) -> HttpResponseBase | None:
    return _download(request, deals, "jsonl")


DealAdmin.actions.extend([export_csv, export_json])
