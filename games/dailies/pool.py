"""The pool: proved deals that nobody has played, and that can become dailies."""

from django.db.models import Q, QuerySet

from games.engine import get_variant, variants
from games.models import ProvedDeal


def unused() -> QuerySet[ProvedDeal]:
    """The deals of every variant that could still become a daily."""
    current = Q(pk=None)
    for slug, variant in variants().items():
        current |= Q(game=slug, rules_version=variant.version)
    return _never_used().filter(current)


def of(game: str) -> QuerySet[ProvedDeal]:
    return _never_used().filter(game=game, rules_version=get_variant(game).version)


def _never_used() -> QuerySet[ProvedDeal]:
    secret = ProvedDeal.objects.filter(is_public=False, is_raced=False, number=None, daily=None)
    return secret.exclude(review=ProvedDeal.Review.REJECTED)
