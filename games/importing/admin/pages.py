"""The pages of an import: the form, the preview, the progress and the summary."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from accounts.models import Player
from games.admin.pages import admin_page, route
from games.importing import jobs
from games.importing.admin.exporting import export_page
from games.importing.admin.forms import ImportForm
from games.importing.admin.report import report
from games.models.deal_import import DealImport

_PAGE = "admin:games_dealimport_change"


@admin.register(DealImport)
class DealImportAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_select_related = ["importer"]
    ordering = ["-pk"]
    actions = None

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        export = route("export/", export_page, "dealimport_export", "export_deals")
        return [export, *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Imports"})

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        curator = self._importer(request)
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        if form.is_valid():
            batch = jobs.preview(name=form.name, findings=form.findings, by=curator)
            return redirect(_PAGE, batch.pk)
        return self._render(request, "add", title="Import deals", form=form)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        batch = self._batch(request, object_id)
        if request.method == "POST":
            return self._act(request, batch)
        return self._render(
            request, "batch", title=str(batch), batch=batch, **report(request, batch)
        )

    def _act(self, request: HttpRequest, batch: DealImport) -> HttpResponse:
        curator = self._importer(request)
        if "discard" in request.POST and jobs.discard(batch):
            messages.info(request, f"{batch.name} was discarded. Nothing was imported.")
            return redirect("admin:games_dealimport_add")
        is_done = ("confirm" in request.POST and jobs.confirm(batch=batch, by=curator)) or (
            "stop" in request.POST and jobs.stop(batch=batch, by=curator)
        )
        if not is_done:
            state = self._batch(request, str(batch.pk)).get_state_display().lower()
            messages.error(request, f"Nothing was done: the import’s state is now “{state}”.")
        return redirect(_PAGE, batch.pk)

    def _batch(self, request: HttpRequest, object_id: str) -> DealImport:
        if not self.has_view_permission(request):
            raise PermissionDenied
        batch: DealImport | None = self.get_object(request, object_id)
        if batch is None:
            raise Http404("There is no such import. A preview is kept for a day.")
        return batch

    def _importer(self, request: HttpRequest) -> Player:
        if not (isinstance(request.user, Player) and self.has_add_permission(request)):
            raise PermissionDenied
        return request.user

    def _render(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        return admin_page(request, f"admin/games/dealimport/{template}.html", **context)
