"""Sends mail in the site's name."""

from email.utils import formataddr, parseaddr
from smtplib import SMTPAuthenticationError

from django.conf import settings
from django.core.mail import send_mail

from accounts.site_name import site_name


def send(subject: str, body: str, to: list[str]) -> None:
    """Raises `OSError`, which covers SMTP's errors, or `ValueError` for a malformed address."""
    sender = settings.MAIL_FROM or formataddr(
        (site_name(), parseaddr(settings.DEFAULT_FROM_EMAIL)[1])
    )
    send_mail(f"{site_name()}: {subject}", body, sender, to)


def cause_of(error: Exception) -> str:
    """What to tell the operator about a failure of `send`."""
    if not isinstance(error, OSError) or "smtp" not in settings.EMAIL_BACKEND:
        return f"{type(error).__name__}: {error}"
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    if isinstance(error, SMTPAuthenticationError):
        return f"{server} refused the user or the password in EMAIL_URL."
    return f"{server}, the server in EMAIL_URL, did not take it: {error}"
