"""The log of who did what, which nobody can edit."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from games.admin.lists import ListAdmin
from games.admin.pages import actor
from games.admin.tags import moment
from games.common import audit_log
from games.models.curating import AuditEntry

# The model in `games` whose page shows each kind of subject.
_PAGES = {f"games.{name}": name for name in ("deal", "daily", "dealimport", "run", "competitor")}
_PAGES["accounts.player"] = "competitor"


@admin.register(AuditEntry)
class AuditEntryAdmin(ListAdmin):
    title = "Log"
    list_display_links = None
    ordering = ["-at", "-id"]
    indexed_sorts = {"at"}
    search_fields = ["actor_name", "text", "subject"]
    search_help_text = "Who, what or to what"

    def has_change_permission(self, request: HttpRequest, obj: AuditEntry | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        audit_log.catch_up()
        return super().changelist_view(request)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        @admin.display(description="to what")
        def done_to(entry: AuditEntry) -> str:
            """The subject, as a link if the reader may open it."""
            page = _PAGES.get(entry.subject_model)
            if not (page and entry.subject_id and actor(request).has_perm(f"games.view_{page}")):
                return entry.subject
            url = reverse(f"admin:games_{page}_change", args=[entry.subject_id])
            return format_html('<a href="{}">{}</a>', url, entry.subject)

        return ["when", "actor_name", "text", done_to]

    @admin.display(ordering="at")
    def when(self, entry: AuditEntry) -> str:
        return moment(entry.at)
