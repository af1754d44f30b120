"""Reads how many random deals the solver won, from the file that the benchmark writes."""

import json
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from pathlib import Path

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.engine import Variant
from games.engine.catalogue import is_shipped

FIGURES = Path(__file__).with_name("winnable.json")


@dataclass(frozen=True)
class Sample:
    deals: int
    won: int
    lost: int

    @property
    def undecided(self) -> int:
        return self.deals - self.won - self.lost

    @property
    def share(self) -> str:
        """The share won, in words. Never "100%", which would read as a claim about all deals."""
        if self.won == self.deals:
            return _("%(won)s of %(deals)s") % {
                "won": number_format(self.won, force_grouping=True),
                "deals": number_format(self.deals, force_grouping=True),
            }
        # Rounded down, so that "at least" stays true.
        share = {"share": number_format(Decimal(1000 * self.won // self.deals) / 10, 1)}
        return (_("At least %(share)s%%") if self.undecided else _("%(share)s%%")) % share


def sample_of(variant: Variant) -> Sample | None:
    """A site's own file may have the slug of a measured game, and other rules."""
    return samples().get(variant.slug) if is_shipped(variant.slug) else None


@cache
def samples() -> dict[str, Sample]:
    figures = json.loads(FIGURES.read_bytes())
    return {slug: Sample(**counts) for slug, counts in figures.items() if counts["deals"]}
