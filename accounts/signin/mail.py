"""Sends the emails about accounts."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import gettext_lazy as _

from accounts import site_mail
from accounts.site_name import site_name

log = logging.getLogger(__name__)

Delivery = Literal["sent", "filed", "failed"]

_WAITING = "kabale.waiting_letters"

_CONFIRM = (
    _("Confirm your email address"),
    _(
        "Open this link within three days to confirm your address on {site}:\n\n{link}\n\n"
        "If you did not ask for this, you can ignore this email."
    ),
)
# By the name of the template that allauth would have used.
_LETTERS = {
    "email_confirmation": _CONFIRM,
    "email_confirmation_signup": _CONFIRM,
    "password_reset_key": (
        _("Choose a new password"),
        _(
            "Open this link within two hours to choose a new password on {site}:\n\n{link}\n\n"
            "If you did not ask for this, you can ignore this email."
        ),
    ),
    "email_changed": (
        _("Your email address was changed"),
        _("Your account on {site} has a new email address, and this one no longer signs in."),
    ),
}


@contextmanager
def after_the_block(request: HttpRequest) -> Iterator[None]:
    """Delays emails until the block has succeeded, so that no transaction waits for mail."""
    letters: list[dict[str, str]] = []
    request.META[_WAITING] = letters
    try:
        yield
    finally:
        del request.META[_WAITING]
    for letter in letters:
        send(request, **letter)


def send(request: HttpRequest, *, letter: str, to: str, link: str) -> None:
    """Sends an email. A failure does not raise, but is reported by `delivery`."""
    if _WAITING in request.META:
        request.META[_WAITING].append({"letter": letter, "to": to, "link": link})
        return
    subject, body = _LETTERS[letter]
    try:
        site_mail.send(str(subject), str(body).format(link=link, site=site_name()), [to])
    except (OSError, ValueError, ImproperlyConfigured) as error:
        log.error("A letter could not be sent; check EMAIL_URL: %s", error)
        request.META["kabale.mail_failed"] = True
        return
    if settings.MAIL_FOLDER:
        log.warning("EMAIL_URL is not set, so a letter was saved in %s", settings.MAIL_FOLDER)


def delivery(request: HttpRequest) -> Delivery:
    """Whether this request's emails were sent, saved in a folder, or failed."""
    if request.META.get("kabale.mail_failed"):
        return "failed"
    return "filed" if settings.MAIL_FOLDER else "sent"


def link_to(request: HttpRequest, path: str) -> str:
    """The full address of a path. It ignores a Host header that the operator has not listed."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    named = [host.lower() for host in settings.ALLOWED_HOSTS if host[0] not in "*."]
    host = request.get_host()
    if split_domain_port(host)[0] not in named:
        host = named[0] if request.is_secure() else f"{named[0]}:{request.get_port()}"
    return f"{request.scheme}://{host}{path}"


@checks.register(deploy=True)
def _check_mail(**kwargs: Any) -> list[checks.CheckMessage]:
    if settings.MAIL_FOLDER:
        text = f"EMAIL_URL is not set, so mail is saved in {settings.MAIL_FOLDER} and not sent."
        return [checks.Warning(text, id="accounts.W001")]
    if not settings.SITE_URL and any(host[0] in "*." for host in settings.ALLOWED_HOSTS):
        text = "KABALE_HOSTS has a wildcard, so links in mail need KABALE_URL."
        return [checks.Warning(text, id="accounts.W002")]
    return []
