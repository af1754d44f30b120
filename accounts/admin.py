from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from accounts.models import Player


@admin.register(Player)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["name", "username", "is_guest", "is_staff", "last_seen"]
    list_filter = ["is_guest", "is_staff"]
    search_fields = ["name", "username", "email"]
    ordering = ["-last_seen"]
    readonly_fields = ["name", "date_joined", "last_seen"]
    fieldsets = [
        (None, {"fields": ["name", "username", "password", "email", "date_joined", "last_seen"]}),
        ("Access", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]
