"""Sends mail in the site's name."""

from email.utils import formataddr, parseaddr

from django.conf import settings
from django.core.mail import send_mail

from accounts.site_name import site_name


def send(subject: str, body: str, to: list[str]) -> None:
    """Raises `OSError`, which covers SMTP's errors, or `ValueError` for a malformed address."""
    sender = settings.MAIL_FROM or formataddr(
        (site_name(), parseaddr(settings.DEFAULT_FROM_EMAIL)[1])
    )
    send_mail(f"{site_name()}: {subject}", body, sender, to)
