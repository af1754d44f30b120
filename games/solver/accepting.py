"""Checks a variant against a list of accepted rules, so that no search ignores a rule.

A list gives every field with the values that it may have. A field that the list leaves out is
refused whatever its value, so a new field has to be added to each list that can take it.
"""

from collections.abc import Container, Mapping
from dataclasses import fields

from games.engine import Variant
from games.engine.variant import Stock

Accepted = Mapping[str, Container[object]]

# These fields have no bearing on play.
_LABELS = ("slug", "name", "game", "order", "version")


class _Anything:
    def __contains__(self, _value: object) -> bool:
        return True


ANY = _Anything()


class Stocks:
    """The stocks that follow the listed rules, and no stock at all if `optional`."""

    def __init__(self, accepted: Accepted, *, optional: bool = False) -> None:
        self._accepted, self._optional = accepted, optional

    def __contains__(self, stock: object) -> bool:
        if isinstance(stock, Stock):
            return not refused(stock, self._accepted)
        return stock is None and self._optional


ANY_WASTE: Accepted = {
    "to": ["waste"],
    "draw": ANY,
    "passes": ANY,
    "top_face_up": ANY,
    "starts_waste": ANY,
    "fill_columns_first": ANY,
}


def accepts(variant: Variant, accepted: Accepted) -> bool:
    return not refused(variant, accepted)


def refused(rules: Variant | Stock, accepted: Accepted) -> list[str]:
    """The fields that are not listed, or have a value that is not."""
    names = (field.name for field in fields(rules) if field.name not in _LABELS)
    return [name for name in names if getattr(rules, name) not in accepted.get(name, ())]
