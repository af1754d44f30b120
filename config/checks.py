"""What `kabale check` adds to Django's own checks."""

import logging
import os
from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Tags, Warning, register

from config import environment

log = logging.getLogger(__name__)

_ONLY_PRIVATE = "Turn it off only for load tests, or for bots on a private site."
_NAME_IT = "Set it to the address that the TLS proxy connects from."
_SHORTEST_TOKEN = 20


@register()
def settings_are_spelt_right(**kwargs: Any) -> list[CheckMessage]:
    return [
        Warning(f"{name} is not a setting. Did you mean {meant}?", id="kabale.W007")
        for name, meant in environment.misspelt().items()
    ]


@register()
def backups_have_a_folder(**kwargs: Any) -> list[CheckMessage]:
    paths = (settings.BACKUP_DIR, *settings.BACKUP_DIR.parents)
    nearest = next(path for path in paths if os.access(path, os.F_OK))
    if not settings.BACKUP_HOURS or (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return []
    fault = f"Backups cannot be saved, as {nearest} is not a folder that this user can write in."
    return [Warning(fault, "Set KABALE_BACKUP_DIR.", id="kabale.W008")]


def warn_of_misspelt_settings() -> None:
    """Logs the misspelt settings, for the commands that skip the checks to start sooner."""
    for warning in settings_are_spelt_right(app_configs=None):
        log.warning(warning.msg)


@register(Tags.security, deploy=True)
def guards_are_on(**kwargs: Any) -> list[CheckMessage]:
    faults = {
        "kabale.W001": not settings.FAIR_PLAY
        and ("KABALE_FAIR_PLAY is off, so a script can top every board.", _ONLY_PRIVATE),
        "kabale.W002": not settings.RATE_LIMITS
        and ("KABALE_RATE_LIMITS is off, so one client can use up the site.", _ONLY_PRIVATE),
        "kabale.W003": 0 < len(settings.METRICS_TOKEN) < _SHORTEST_TOKEN
        and ("KABALE_METRICS_TOKEN is short enough to guess.", "Use `openssl rand -hex 24`."),
        "kabale.W004": "*" in settings.ALLOWED_HOSTS
        and ("KABALE_HOSTS lets in any host name.", "List the site's own names."),
        "kabale.W005": not settings.HTTPS
        and ("KABALE_HTTPS is off, so cookies may travel unencrypted.", "Use a TLS proxy."),
        "kabale.W006": (settings.HTTPS and not settings.PROXIES)
        and ("KABALE_PROXIES is unset, so all players share one address's limits.", _NAME_IT),
    }
    return [Warning(*fault, id=code) for code, fault in faults.items() if fault]
