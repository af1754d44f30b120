"""The lead games: those that a newcomer is shown, and that are supplied first."""

from django.conf import settings

from games.engine import get_variant


def lead_games() -> list[str]:
    """The first variant of the site's first two games."""
    firsts = {get_variant(slug).game: slug for slug in reversed(settings.GAMES)}
    return [slug for slug in settings.GAMES if slug in firsts.values()][:2]
