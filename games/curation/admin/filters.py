"""The drop-down filters of the list of deals."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, Value, When

from games.admin.lists import GRADES, choice_filter, equal, variant_filter
from games.models import Deal, ProvedDeal
from games.models.deal import UNUSUAL

# A deal's use is the first of these that matches.
USES = {
    "daily": ("Daily", Q(proveddeal__daily__isnull=False)),
    "raced": ("Race, duel or tournament", Q(proveddeal__is_raced=True)),
    "none": ("Not in use", Q(proveddeal=None) | Q(review=Deal.Review.REJECTED)),
    "free": ("Free play", Q(proveddeal__is_public=True)),
    "lottery": ("Kept off as a lottery", Q(proveddeal__is_lottery=True, review=Deal.Review.NONE)),
    "pool": ("In the pool", Q(proveddeal__is_public=False)),
}
USE = Case(*(When(fits, then=Value(use)) for use, (_, fits) in USES.items()))

_PARS = [(1, 39), (40, 59), (60, 79), (80, 99), (100, 149), (150, 249)]

_SECRET = Q(proveddeal__is_public=False, proveddeal__is_raced=False)
# What follows from each use, in a form that has an index.
_NARROWED = {"daily": _SECRET, "lottery": _SECRET, "pool": _SECRET, "free": USES["free"][1]}


def _marked(field: str, choices: Iterable[tuple[str, str]], *usual: str) -> Any:
    """A filter by a column that few deals have anything but the `usual` in."""
    options = {
        value: (text, fits if value in usual else fits & UNUSUAL)
        for value, (text, fits) in equal(field, dict(choices)).items()
    }
    return choice_filter(field, field, options)


def _proved(**facts: object) -> Q:
    """With a join, SQLite would sort all the deals that fit to find the latest."""
    return Q(Exists(ProvedDeal.objects.filter(pk=OuterRef("pk"), **facts)))


POOL_FILTERS = [
    variant_filter("game"),
    _marked("verdict", Deal.Verdict.choices, "won", "lost"),
    choice_filter(
        "grade", "grade", {str(n): (f"{n} {GRADES[n]}", _proved(grade=n)) for n in GRADES}
    ),
    choice_filter(
        "par",
        "par",
        {f"{a}-{b}": (f"{a} to {b}", Q(proveddeal__par__range=(a, b))) for a, b in _PARS}
        | {"250-": ("250 or more", Q(proveddeal__par__gte=250))},
    ),
    _marked("source", Deal.Source.choices, "shuffle"),
    choice_filter(
        "use",
        "use",
        {use: (text, Q(use=use) & _NARROWED.get(use, Q())) for use, (text, _) in USES.items()},
    ),
    _marked("review", Deal.Review.choices, "none"),
]
