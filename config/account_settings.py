"""Settings for signing in and for mail. `docs/operators/settings.md` lists the variables."""

from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from config import data_folder, environment

ACCOUNT_APPS = ["allauth", "allauth.account", "allauth.mfa"]
ACCOUNT_MIDDLEWARE = ["allauth.account.middleware.AccountMiddleware"]
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",  # the admin's usernames
    "allauth.account.auth_backends.AuthenticationBackend",
]

ACCOUNT_ADAPTER = "accounts.signin.adapters.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_USER_DISPLAY = str
PASSWORD_RESET_TIMEOUT = 2 * 60 * 60
MFA_ADAPTER = "accounts.signin.adapters.PasskeyAdapter"
MFA_SUPPORTED_TYPES = ["webauthn"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_ALLOW_UNVERIFIED_EMAIL = True  # a site may have no mail server

# "ip" is one address, which a school may share; "key" is one account or one mailbox.
ACCOUNT_RATE_LIMITS = {
    "login": "2000/10m/ip",
    "login_failed": "200/10m/ip,10/10m/key",
    "signup": "300/10m/ip",
    "reset_password": "100/10m/ip,3/10m/key",
    "reset_password_from_key": "200/10m/ip",
    "confirm_email": "100/10m/ip,3/10m/key",
    "manage_email": "10/10m/user",
}
# allauth counts attempts here. A full cache forgets some, so there is ample room.
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "accounts_attempts",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    },
    "memory": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "memory"},
    # For `{% cache %}`.
    "template_fragments": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}


def _mail_server(url: str) -> dict[str, object]:
    try:
        parts = urlsplit(url)
        usual_port = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}[parts.scheme]
        if not parts.hostname:
            raise ValueError(url)
        return {**environ.Env.email_url_config(url), "EMAIL_PORT": parts.port or usual_port}
    except (KeyError, ValueError):
        raise ImproperlyConfigured(
            "EMAIL_URL must be like smtp+tls://user:password@host:587 (or smtp://, smtp+ssl://)"
        ) from None


SITE_URL = environment.site_url()
MAIL_FROM = environment.text("KABALE_MAIL_FROM")
DEFAULT_FROM_EMAIL = MAIL_FROM or f"Kabale <kabale@{urlsplit(SITE_URL).hostname or 'localhost'}>"
if "@" not in DEFAULT_FROM_EMAIL:
    raise ImproperlyConfigured("KABALE_MAIL_FROM must be like Kabale <kabale@example.org>")
EMAIL_TIMEOUT = 5  # the player is waiting
MAIL_FOLDER = "" if environment.text("EMAIL_URL") else str(data_folder.data_dir() / "mail")
if MAIL_FOLDER:
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = MAIL_FOLDER
else:
    globals().update(_mail_server(environment.text("EMAIL_URL")))
