"""Builds the table that compares a variant with related ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from frontend.guides.traits import ABSENT, traits_of
from frontend.guides.winnable import sample_of
from games.engine import Variant, get_variant


class Row(NamedTuple):
    heading: str
    cells: list[str]

    @property
    def differs(self) -> bool:
        return len(set(self.cells)) > 1


@dataclass(frozen=True)
class Comparison:
    variants: list[Variant]
    rows: list[Row]


def comparison_of(variant: Variant, relatives: Sequence[str]) -> Comparison | None:
    """Compares with the named variants or, if none is named, with the most similar one on offer."""
    others = [get_variant(slug) for slug in relatives] or _most_similar(variant)
    if not others:
        return None
    compared = [variant, *others]
    rows = sorted(_rows(compared), key=lambda row: not row.differs)
    shares = [sample.share for sample in map(sample_of, compared) if sample]
    if len(shares) == len(compared):
        rows.append(Row(_("Deals won by our solver"), shares))
    return Comparison(compared, rows)


def _rows(compared: Sequence[Variant]) -> list[Row]:
    traits = [traits_of(variant) for variant in compared]
    rows = (Row(heading, [each[heading] for each in traits]) for heading in traits[0])
    # Leave out features that none of them has.
    return [row for row in rows if not set(row.cells) <= {ABSENT, _("No")}]


def _most_similar(variant: Variant) -> list[Variant]:
    offered = (get_variant(slug) for slug in settings.GAMES if slug != variant.slug)
    family = [other for other in offered if other.family == variant.family]
    return sorted(family, key=lambda other: sum(row.differs for row in _rows([variant, other])))[:1]
