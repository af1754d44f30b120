"""Accounts and their access, for superusers. Moderators have pages of their own."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import Player


@admin.register(Player)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["name", "username", "email", "is_guest", "is_staff", "last_seen"]
    list_filter = ["is_guest", "is_staff", "is_banned", "groups"]
    search_fields = ["name", "username", "email"]
    ordering = ["-last_seen"]
    readonly_fields = ["shown_as", "date_joined", "last_seen"]
    fieldsets = [
        (None, {"fields": ["shown_as", "username", "password", "email"]}),
        ("Access", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
        ("Visits", {"fields": ["date_joined", "last_seen"]}),
    ]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Whoever may change a player could make themselves a superuser, so no role can."""
        return bool(getattr(request.user, "is_superuser", False))

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def shown_as(self, player: Player) -> SafeString:
        page = reverse("admin:games_competitor_change", args=[player.pk])
        return format_html('{} · <a href="{}">Rename or ban</a>', player.name, page)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Their runs go with them, though nobody may delete one run by itself."""
        _, counts, _, protected = super().get_deleted_objects(objs, request)
        return [str(player) for player in objs], counts, set(), protected
