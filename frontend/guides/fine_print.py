"""Words the minor rules, which the guide lists and the table's short list leaves out."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from frontend.guides.example import face_down_count
from games.engine import Building, Variant


def fine_print(variant: Variant) -> Iterator[str]:
    if isinstance(variant, Building):
        yield from _building(variant)
    else:
        yield _("Suits do not matter, and an empty place is never filled.")
    if face_down_count(variant):
        yield _("A face-down card turns up as soon as it is uncovered.")


def _building(variant: Building) -> Iterator[str]:
    if variant.stock and variant.stock.to == "waste":
        yield _("The top card of the waste can go to a column or a foundation.")
    if variant.stock and variant.stock.to == "columns" and variant.stock.fill_columns_first:
        yield _("With fewer cards on the table than columns, you may deal without filling them.")
    if variant.empty_column == "last_rank":
        yield _("A card that moves to an empty column may bring others along, as in any move.")
    if not variant.take_back and variant.foundations != "sequences":
        yield _("A card on a foundation stays there.")
