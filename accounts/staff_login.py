"""The admin's sign-in, under the same limits as the players'."""

from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib.admin.forms import AdminAuthenticationForm

from accounts.players import absorb_guest


class LimitedAdminLoginForm(AdminAuthenticationForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Email or username"

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request is not None
        self.user_cache = get_adapter(self.request).authenticate(self.request, **self.cleaned_data)
        if self.user_cache is None:
            raise self.get_invalid_login_error()
        self.confirm_login_allowed(self.user_cache)
        # Before signing in replaces the session, so that a failed merge loses no guest.
        absorb_guest(self.request.session, self.user_cache)
        return self.cleaned_data
