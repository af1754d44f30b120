"""Reads the operator's settings from the environment, and says what is wrong with one."""

import os
import re
import sqlite3
from contextlib import suppress
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from games.common.days import is_zone
from games.engine import UnknownVariantError, get_variant, variants

NAMES = (
    "DATABASE_URL",
    "EMAIL_URL",
    "KABALE_BACKUPS_KEPT",
    "KABALE_BACKUP_DIR",
    "KABALE_BACKUP_HOURS",
    "KABALE_DATA_DIR",
    "KABALE_DEBUG",
    "KABALE_FAIR_PLAY",
    "KABALE_GAMES",
    "KABALE_HOSTS",
    "KABALE_HTTPS",
    "KABALE_MAIL_FROM",
    "KABALE_METRICS_TOKEN",
    "KABALE_PROXIES",
    "KABALE_PULSE_FILE",
    "KABALE_PUSH_HOSTS",
    "KABALE_RATE_LIMITS",
    "KABALE_RULES_DIR",
    "KABALE_SECRET_KEY",
    "KABALE_TIME_ZONE",
    "KABALE_URL",
    "REDIS_URL",
)

DEFAULT_GAMES = "default"

_HOST = re.compile(r"\*|[a-z0-9.-]+|\[[0-9a-f:.]+\]", re.IGNORECASE)
_PUSH_HOST = re.compile(
    r"(https://[a-z0-9-]+(\.[a-z0-9-]+)*|http://(localhost|127\.0\.0\.1))(:[0-9]{1,5})?"
)
_ESCAPING = "with any / ? # @ in the password percent-encoded"
_OLDEST_SQLITE = (3, 35)  # for RETURNING
_SWITCH = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return [word.strip() for word in text(name).split(",") if word.strip()]


def switch(name: str, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in _SWITCH:
        raise ImproperlyConfigured(f"{name} is {value!r}; it must be on or off")
    return _SWITCH.get(value, default)


def number(name: str, default: int, least: int) -> int:
    value = text(name) or str(default)
    if not re.fullmatch("[0-9]{1,4}", value) or int(value) < least:
        raise ImproperlyConfigured(f"{name} is {value!r}; use a whole number, {least} to 9999")
    return int(value)


def misspelt() -> dict[str, str]:
    """Variables that nothing reads, each with the setting that it may have been meant for."""
    known = {name.removeprefix("KABALE_"): name for name in NAMES}
    strangers = (name for name in os.environ if name.startswith("KABALE_") and name not in NAMES)
    return {
        name: known[nearest]
        for name in strangers
        for nearest in get_close_matches(name.removeprefix("KABALE_"), known, 1, cutoff=0.8)
    }


def time_zone() -> str:
    name = text("KABALE_TIME_ZONE") or "UTC"
    if not is_zone(name):
        raise ImproperlyConfigured(
            f"KABALE_TIME_ZONE is {name!r}; it must be a zone such as Europe/Stockholm"
        )
    return name


def games() -> list[str]:
    """The variants on offer. The word `default` stands for all that are on by default."""
    named = words("KABALE_GAMES") or [DEFAULT_GAMES]
    try:
        chosen = {get_variant(slug).slug for slug in named if slug != DEFAULT_GAMES}
    except UnknownVariantError as error:
        raise ImproperlyConfigured(f"KABALE_GAMES: {error}") from None
    return [slug for slug in variants() if slug in chosen or DEFAULT_GAMES in named]


def site_url() -> str:
    url = text("KABALE_URL").rstrip("/")
    if url and not (_is_url(url, "http", "https") and url.count("/") == 2):
        raise ImproperlyConfigured(f"KABALE_URL is {url!r}; it must be like https://example.org")
    return url


def hosts() -> list[str]:
    named = words("KABALE_HOSTS")
    for host in named:
        if not _HOST.fullmatch(host):
            raise ImproperlyConfigured(
                f"KABALE_HOSTS has {host!r}; it takes names such as example.org, with no scheme or "
                "port, and .example.org for every subdomain"
            )
    if own := urlsplit(site_url()).hostname:
        named.append(f"[{own}]" if ":" in own else own)
    return [*named, "localhost", "127.0.0.1", "[::1]"]


def proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words("KABALE_PROXIES")]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"KABALE_PROXIES: {error}; it takes addresses such as 127.0.0.1 or 10.0.0.0/8"
        ) from None


def push_hosts() -> list[str]:
    """The origins of the push services that the site may send to, besides the known ones."""
    origins = []
    for word in words("KABALE_PUSH_HOSTS"):
        origin = (word if "://" in word else f"https://{word}").lower().rstrip("/")
        if not _PUSH_HOST.fullmatch(origin):
            raise ImproperlyConfigured(
                f"KABALE_PUSH_HOSTS has {word!r}; it takes hosts such as push.example.org or "
                "push.example.org:8443, and http:// only for localhost and 127.0.0.1"
            )
        origins.append(origin.removesuffix(":443") if origin.startswith("https:") else origin)
    return origins


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        _require_recent_sqlite()
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "kabale.sqlite3",
            "CONN_MAX_AGE": None,  # the threads are few and last, and opening costs ten queries
            "OPTIONS": {
                # FULL, so that an acknowledged move outlives a power cut.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    config = _postgresql(url)
    # The pool doubles its pause between attempts to connect; a short limit starts it afresh.
    pool = {"min_size": 1, "max_size": 16, "timeout": 5, "reconnect_timeout": 3}
    options = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool}
    return config | {"ENGINE": "config.operations.postgresql", "OPTIONS": options}


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise ImproperlyConfigured(
            f"this Python has SQLite {sqlite3.sqlite_version}, and Kabale needs "
            f"{'.'.join(map(str, _OLDEST_SQLITE))} or later; use a newer Python or set DATABASE_URL"
        )


def _postgresql(url: str) -> dict[str, Any]:
    if url.startswith(("postgres://", "postgresql://")):
        # The parser's own complaint would quote a piece of the password.
        with suppress(ValueError):
            config: dict[str, Any] = environ.Env.db_url_config(url)
            if config.get("NAME") and "@" not in config["NAME"]:
                return config
    raise ImproperlyConfigured(
        f"DATABASE_URL must be like postgres://user:password@host:5432/name, {_ESCAPING}; "
        "unset it for SQLite"
    )


def redis_url() -> str:
    url = text("REDIS_URL")
    if url and not (_is_url(url, "redis", "rediss") and re.fullmatch(r"/?\d*", urlsplit(url).path)):
        raise ImproperlyConfigured(
            f"REDIS_URL must be like redis://:password@host:6379/0 (or rediss://), {_ESCAPING}"
        )
    if url.startswith("rediss:") and "ssl_cert_reqs" not in parse_qs(urlsplit(url).query):
        # Celery would take any certificate.
        return f"{url}{'&' if '?' in url else '?'}ssl_cert_reqs=required"
    return url


def _is_url(url: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
