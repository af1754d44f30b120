"""Reads the operator's settings from the environment, and says what is wrong with one."""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from games.engine import UnknownVariantError, get_variant, variants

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


def data_dir() -> Path:
    folder = Path(text("KABALE_DATA_DIR") or user_data_path("kabale")).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "lock").touch()
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot write to the data folder {folder} ({error.strerror}); set KABALE_DATA_DIR"
        ) from error
    return folder


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Makes processes that start together take turns."""
    with path.open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def secret_key(folder: Path) -> str:
    if given := text("KABALE_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    path.touch(mode=0o600)
    with locked(path):
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()


def time_zone() -> str:
    name = text("KABALE_TIME_ZONE") or "UTC"
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"KABALE_TIME_ZONE is {name!r}; it must be a zone such as Europe/Stockholm"
        ) from None
    return name


def games() -> list[str]:
    try:
        chosen = {get_variant(slug).slug for slug in words("KABALE_GAMES")}
    except UnknownVariantError as error:
        raise ImproperlyConfigured(f"KABALE_GAMES: {error}") from None
    return [slug for slug in variants() if slug in chosen or not chosen]


def proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words("KABALE_PROXIES")]
    except ValueError as error:
        raise ImproperlyConfigured(f"KABALE_PROXIES: {error}") from None


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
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
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://; unset it for SQLite")
    config: dict[str, Any] = environ.Env.db_url_config(url)
    # The pool doubles its pause between attempts to connect; a short limit starts it afresh.
    pool = {"min_size": 1, "max_size": 16, "timeout": 10, "reconnect_timeout": 3}
    config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool}
    return config | {"CONN_HEALTH_CHECKS": True}


def redis_url() -> str:
    url = text("REDIS_URL")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://")
    return url
