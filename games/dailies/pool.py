"""The pool: proved deals that nobody has played, and that can become dailies."""

from django.db.models import Q, QuerySet

from games.engine import all_variants
from games.models import ProvedDeal
from games.models.deal import current_rules

# A lottery stays off the calendar, unless a curator approves it or pins it to a day.
KEPT_OFF = Q(is_lottery=True, review=ProvedDeal.Review.NONE)


def unused() -> QuerySet[ProvedDeal]:
    """The deals of every variant that could still become a daily."""
    return _never_used().filter(current_rules())


def of(game: str) -> QuerySet[ProvedDeal]:
    variant = all_variants().get(game)
    return _never_used().filter(game=game, rules_digest=variant and variant.digest)


def _never_used() -> QuerySet[ProvedDeal]:
    secret = ProvedDeal.objects.filter(is_public=False, is_raced=False, number=None, daily=None)
    return secret.exclude(review=ProvedDeal.Review.REJECTED).exclude(KEPT_OFF)
