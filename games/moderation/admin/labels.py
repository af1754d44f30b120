"""The queue of reported names in clubs and tournaments."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect

from games.admin.pages import actor, showing_refusals
from games.admin.stale import refuse_if_changed
from games.admin.tags import moment
from games.models.report import LabelReport
from games.moderation import labels
from games.moderation.admin.base import ModerationAdmin, require


def rename_as_asked(request: HttpRequest, kind: str, row: Any) -> None:
    """Answers the form of `admin/moderation/rename.html`."""
    now = getattr(row, labels.kinds[kind].field)
    refuse_if_changed(request, "name", now, f"the name has become “{now}”")
    labels.rename(moderator=actor(request), kind=kind, row=row, name=request.POST.get("name", ""))
    messages.success(request, f"Renamed “{now}”.")


@admin.register(LabelReport)
class LabelReportAdmin(ModerationAdmin):
    title = "Reported names in clubs and tournaments"
    when_empty = "No name waits for a moderator."
    view_permission = "games.view_competitor"
    list_display = ["name", "what", "when"]
    search_fields = ["name"]
    search_help_text = "Name"
    ordering = ["pk"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[LabelReport]:
        return labels.open_reports()

    def what(self, report: LabelReport) -> str:
        return labels.kinds[report.kind].title

    @admin.display(ordering="made_at")
    def when(self, report: LabelReport) -> str:
        return moment(report.made_at)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        report = self.find(request, object_id)
        kind = labels.kinds[report.kind]
        row = kind.row(report.subject)
        if request.method == "POST":
            require(request, "games.change_competitor")
            with showing_refusals(request):
                if row and request.POST.get("action") == "rename":
                    rename_as_asked(request, kind.name, row)
                else:
                    labels.let_stand(
                        moderator=actor(request), kind=kind.name, subject=report.subject
                    )
                return redirect("admin:games_labelreport_changelist")
        return self.page(
            request,
            "label.html",
            title=f"{kind.title}: {report.name}",
            name=getattr(row, kind.field, ""),
            where=kind.where(row) if row else "",
            player_id=getattr(row, "player_id", None),
            count=labels.open_reports().filter(kind=kind.name, subject=report.subject).count(),
        )
