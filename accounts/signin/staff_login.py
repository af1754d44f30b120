"""The admin's sign-in, under the same limits as the players'."""

from functools import cached_property
from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.guests import merge_choice, set_aside
from accounts.models import Player
from accounts.players import absorb_guest, current_guest, current_player
from accounts.tags import NOBODY, tag_of


class LimitedAdminLoginForm(AdminAuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Email or username"

    @cached_property
    def guest(self) -> Player | None:
        return current_guest(self.request) if self.request else None

    @property
    def shown_player(self) -> str:
        """For `as_player`, which refuses the sign-in if the page did not name its guest."""
        player = current_player(self.request) if self.request else None
        return f"{tag_of(player.pk if player else None)} {NOBODY}"

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request is not None
        self.user_cache = get_adapter(self.request).authenticate(self.request, **self.cleaned_data)
        if self.user_cache is None:
            raise self.get_invalid_login_error()
        self.confirm_login_allowed(self.user_cache)
        self._settle_guest(self.request, self.user_cache)
        return self.cleaned_data

    def _settle_guest(self, request: HttpRequest, account: Player) -> None:
        """Merges the guest or sets it aside, before signing in replaces the guest's session."""
        guest, answer = self.guest, self.data.get("merge")
        choice: merge_choice.Choice = answer if answer in ("no", "ask") else "yes"
        merge_choice.apply(request, choice, account)
        absorb_guest(request.session, account)
        if choice == "ask" and set_aside.has_grown(request):
            text = 'Adding the games of {} to your account has a cost. <a href="{}">Decide</a>.'
            messages.warning(request, format_html(text, guest, reverse("waiting-guest")))
