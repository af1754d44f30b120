from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import names
from accounts.models import Player
from accounts.signals import renamed


class PlayerForm(UserChangeForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        name = names.clean_name(self.cleaned_data["name"])
        others = Player.objects.exclude(pk=self.instance.pk)
        if others.filter(name_key=names.name_key(name)).exists():
            raise ValidationError("That name is taken.")
        return name


@admin.register(Player)
class PlayerAdmin(UserAdmin):  # type: ignore[type-arg]
    form = PlayerForm
    list_display = ["name", "username", "is_guest", "is_staff", "last_seen"]
    list_filter = ["is_guest", "is_staff"]
    search_fields = ["name", "username", "email"]
    ordering = ["-last_seen"]
    readonly_fields = ["date_joined", "last_seen"]
    fieldsets = [
        (None, {"fields": ["name", "username", "password", "email", "date_joined", "last_seen"]}),
        ("Access", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "name" in form.changed_data:
            renamed.send(Player, player=obj)
