"""What `kabale check --deploy` adds to Django's own checks."""

from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Tags, Warning, register

_ONLY_PRIVATE = "Turn it off only for load tests, or for bots on a private site."
_SHORTEST_TOKEN = 20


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
    }
    return [Warning(*fault, id=code) for code, fault in faults.items() if fault]
