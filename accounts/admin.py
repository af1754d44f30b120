"""Accounts and their access, for superusers. Moderators have pages of their own."""

import hashlib
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.admin_lists import BoundedAdmin, few
from accounts.models import Player
from accounts.personal_data import delete_in_batches
from accounts.roles import owner_of_address

_EDITED = ("username", "email", "is_staff", "is_superuser", "groups", "user_permissions")


class _OwnAddressForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any]:
        super().clean()
        for name in {"username", "email"}.intersection(self.changed_data, self.cleaned_data):
            if owner := owner_of_address(self.cleaned_data[name], other_than=self.instance):
                offer = format_html(
                    'The player {} has that address. <a href="{}">Give them access instead</a>.',
                    owner.name,
                    reverse("admin:accounts_player_change", args=[owner.pk]),
                )
                self.add_error(name, offer)
        return self.cleaned_data


class PlayerAddForm(_OwnAddressForm, AdminUserCreationForm):  # type: ignore[type-arg]
    pass


class PlayerForm(_OwnAddressForm, UserChangeForm):  # type: ignore[type-arg]
    """Refuses to save if the player changed after the form was drawn, as it could undo that."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        values = [self.initial.get(name) for name in _EDITED]
        state = [
            sorted(it.pk for it in each) if isinstance(each, list) else each for each in values
        ]
        self.initial["seen"] = hashlib.blake2b(repr(state).encode(), digest_size=8).hexdigest()

    def has_changed_meanwhile(self) -> bool:
        now: str = self.initial["seen"]
        return str(self.data.get("seen", now)) != now

    def clean(self) -> dict[str, Any]:
        if self.has_changed_meanwhile():
            raise forms.ValidationError(
                "Nothing was saved: this player’s address or access has changed since your page "
                "was drawn. Open the page again."
            )
        return super().clean()


@admin.register(Player)
class PlayerAdmin(BoundedAdmin, UserAdmin):  # type: ignore[type-arg]
    form, add_form = PlayerForm, PlayerAddForm
    list_display = ["name", "username", "email", "is_guest", "is_staff", "last_seen"]
    list_filter = ["is_guest", "is_staff", "is_banned", "groups"]
    search_fields = ["name", "username", "email"]
    ordering = ["-last_seen"]
    indexed_sorts = {"last_seen", "username"}
    readonly_fields = ["shown_as", "date_joined", "last_seen"]
    fieldsets = [
        (None, {"fields": ["shown_as", "username", "password", "email", "seen"]}),
        ("Access", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
        ("Visits", {"fields": ["date_joined", "last_seen"]}),
    ]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only superusers: whoever may change a player could make themselves one."""
        return bool(getattr(request.user, "is_superuser", False))

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def shown_as(self, player: Player) -> SafeString:
        page = reverse("admin:games_competitor_change", args=[player.pk])
        return format_html('{} · <a href="{}">Rename or ban</a>', player.name, page)

    def response_action(
        self, request: HttpRequest, queryset: Any, *args: Any, **kwargs: Any
    ) -> Any:
        if request.POST.get("select_across") == "1":
            try:
                few(queryset.values("pk"), "players")
            except ValidationError as error:
                self.message_user(request, error.messages[0], messages.ERROR)
                return None
        return super().response_action(request, queryset, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Only counts the games. Django would load each one, inside the view's transaction."""
        counts = {
            "players": len(objs),
            "runs": sum(player.runs.count() for player in objs),
            "free games": sum(player.free_games.count() for player in objs),
        }
        return [str(player) for player in objs], counts, set(), []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        transaction.on_commit(partial(delete_in_batches, obj))

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        for player in queryset:
            self.delete_model(request, player)
