"""How django-allauth behaves on this site."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from allauth.core.internal.ratelimit import clear as clear_rate
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.models import Player
from accounts.signin import mail
from accounts.site_name import site_name

# The window of every rate in `ACCOUNT_RATE_LIMITS`.
WAIT_SECONDS = 10 * 60
_LONGEST_EMAIL = 254


def spend(request: HttpRequest, action: str, key: str = "") -> None:
    """Like `limits.spend`, but counted in the database: guessing is limited without Redis too."""
    if settings.RATE_LIMITS and not ratelimit.consume(request, action=action, key=key.lower()):
        raise limits.LimitError(action, WAIT_SECONDS)


def forget_wrong_passwords(request: HttpRequest, player: Player) -> None:
    """Ends the account's lockout. Failed attempts still count against the visitor's address."""
    rates = settings.ACCOUNT_RATE_LIMITS["login_failed"].split(",")
    for_account = {"login_failed": ",".join(rate for rate in rates if rate.endswith("/key"))}
    for name in (player.email, player.username):
        clear_rate(
            request,
            app="allauth.account",
            action="login_failed",
            config=for_account,
            key=name.lower(),
        )


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("The email address or the password is wrong."),
        "email_taken": _(
            "There is already an account with that email address. If it is yours, sign in: your"
            " history is there."
        ),
        "duplicate_email": _("That is already your address."),
        "invalid_password_reset": _("That link has expired or has already been used."),
    }

    def clean_email(self, email: str) -> str:
        """allauth's forms take a longer address than its tables do."""
        MaxLengthValidator(_LONGEST_EMAIL)(email)
        return email

    def get_client_ip(self, request: HttpRequest) -> str:
        return limits.address_of(request)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        if settings.RATE_LIMITS:
            super().pre_authenticate(request, **credentials)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        # allauth adds the Host, and each forged one would get a fresh count.
        return str(credentials.get("email") or credentials.get("username", "")).lower()

    def add_message(self, *args: Any, **kwargs: Any) -> None:
        """Drops allauth's messages, which the API does not show and the admin then would."""

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        url = context.get("activate_url") or context.get("password_reset_url") or ""
        link = mail.link_to(self.request, urlsplit(url).path)
        mail.send(self.request, letter=template_prefix.rpartition("/")[2], to=email, link=link)

    def send_notification_mail(
        self, template_prefix: str, user: Any, context: Any = None, email: str | None = None
    ) -> None:
        if template_prefix.endswith("/email_changed") and email:
            self.send_mail(template_prefix, email, {})


class PasskeyAdapter(DefaultMFAAdapter):
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That passkey was not accepted. It may have been removed."),
    }

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": site_name()}
