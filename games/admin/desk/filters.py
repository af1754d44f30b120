"""The pool's filters, each a plain choice that fits in a drop-down."""

from collections.abc import Mapping
from typing import Any

from django.contrib import admin
from django.db.models import Case, Q, QuerySet, Value, When
from django.http import HttpRequest

from games.admin.desk.forms import GRADES
from games.engine import variants
from games.models import Deal

# The first that fits is a deal's use.
USES = {
    "daily": ("Daily", Q(proveddeal__daily__isnull=False)),
    "raced": ("Raced", Q(proveddeal__is_raced=True)),
    "none": ("Not in use", Q(proveddeal=None) | Q(review=Deal.Review.REJECTED)),
    "free": ("Free play", Q(proveddeal__is_public=True)),
    "pool": ("In the pool", Q(proveddeal__is_public=False)),
}
USE = Case(*(When(fits, then=Value(use)) for use, (_, fits) in USES.items()))

_PARS = [(1, 39), (40, 59), (60, 79), (80, 99), (100, 149), (150, 249)]


def choice_filter(
    name: str, label: str, choices: Mapping[str, tuple[str, Q]]
) -> type[admin.SimpleListFilter]:
    class ChoiceFilter(admin.SimpleListFilter):
        title = label
        parameter_name = name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(value, text) for value, (text, _) in choices.items()]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            if not (value := self.value()):
                return queryset
            return queryset.filter(choices[value][1]) if value in choices else queryset.none()

    return ChoiceFilter


def _equal(field: str, choices: Mapping[Any, Any]) -> dict[str, tuple[str, Q]]:
    return {str(key or "none"): (str(text), Q(**{field: key})) for key, text in choices.items()}


VariantFilter = choice_filter(
    "game", "variant", _equal("game", {slug: each.name for slug, each in variants().items()})
)
POOL_FILTERS = [
    VariantFilter,
    choice_filter("verdict", "verdict", _equal("verdict", dict(Deal.Verdict.choices))),
    choice_filter(
        "grade", "grade", _equal("proveddeal__grade", {n: f"{n} {GRADES[n]}" for n in GRADES})
    ),
    choice_filter(
        "par",
        "par",
        {f"{a}-{b}": (f"{a} to {b}", Q(proveddeal__par__range=(a, b))) for a, b in _PARS}
        | {"250-": ("250 or more", Q(proveddeal__par__gte=250))},
    ),
    choice_filter("source", "source", _equal("source", dict(Deal.Source.choices))),
    choice_filter("use", "use", _equal("use", {use: text for use, (text, _) in USES.items()})),
    choice_filter("review", "review", _equal("review", dict(Deal.Review.choices))),
]
