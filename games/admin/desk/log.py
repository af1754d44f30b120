"""The log of who did what, which nobody can edit."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import NoReverseMatch, reverse
from django.utils import timezone
from django.utils.html import format_html

from games.admin.desk.pages import DeskAdmin
from games.models.curating import Deed
from games.services import journal


@admin.register(Deed)
class DeedAdmin(DeskAdmin):
    change_list_template = "admin/games/desk/log.html"
    list_display = ["when", "actor_name", "text", "done_to"]
    list_display_links = None
    ordering = ["-at", "-id"]
    search_fields = ["actor_name", "text", "subject"]

    def has_change_permission(self, request: HttpRequest, obj: Deed | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        journal.catch_up()
        return super().changelist_view(request, {"title": "Log"})

    @admin.display(ordering="at")
    def when(self, deed: Deed) -> str:
        return f"{timezone.localtime(deed.at):%Y-%m-%d %H:%M}"

    @admin.display(description="to what", ordering="subject")
    def done_to(self, deed: Deed) -> str:
        name = f"admin:{deed.subject_model.replace('.', '_')}_change"
        try:
            url = reverse(name, args=[deed.subject_id])
        except NoReverseMatch:
            return deed.subject
        return format_html('<a href="{}">{}</a>', url, deed.subject)
