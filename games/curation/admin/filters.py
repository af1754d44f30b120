"""The drop-down filters of the list of deals."""

from django.db.models import Case, Q, Value, When

from games.admin.lists import GRADES, choice_filter, equal, variant_filter
from games.models import Deal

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

POOL_FILTERS = [
    variant_filter("game"),
    choice_filter("verdict", "verdict", equal("verdict", dict(Deal.Verdict.choices))),
    choice_filter(
        "grade", "grade", equal("proveddeal__grade", {n: f"{n} {GRADES[n]}" for n in GRADES})
    ),
    choice_filter(
        "par",
        "par",
        {f"{a}-{b}": (f"{a} to {b}", Q(proveddeal__par__range=(a, b))) for a, b in _PARS}
        | {"250-": ("250 or more", Q(proveddeal__par__gte=250))},
    ),
    choice_filter("source", "source", equal("source", dict(Deal.Source.choices))),
    choice_filter("use", "use", equal("use", {use: text for use, (text, _) in USES.items()})),
    choice_filter("review", "review", equal("review", dict(Deal.Review.choices))),
]
