"""Describes the opening layout in words, as the diagram's key and text alternative."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from frontend.guides.example import face_down_count, stock_size, tableau_sizes
from games.engine import Building, Clearing, Variant


class Area(NamedTuple):
    name: str
    text: str
    piles: tuple[str, ...]


def areas_of(variant: Variant) -> list[Area]:
    """The parts of the table, in the order in which the diagram numbers them."""
    areas = [Area(_("The table"), " ".join(_tableau(variant)), variant.tableau)]
    if isinstance(variant, Building):
        areas.append(Area(_("Foundations"), _foundations(variant), variant.foundation_piles))
        if variant.cells:
            text = ngettext("%d cell, empty.", "%d cells, all empty.", variant.cells)
            text %= variant.cells
            if variant.filled_cells:
                counts = {"cells": variant.cells, "filled": variant.filled_cells}
                text = _("%(filled)d of the %(cells)d start with a card.") % counts
            areas.append(Area(_("Free cells"), text, variant.cell_piles))
    if variant.stock:
        size = stock_size(variant)
        text = ngettext("%d card, face down.", "%d cards, face down.", size) % size
        if variant.stock.top_face_up:
            text = ngettext("%d card, face up.", "%d cards, the top one face up.", size) % size
        areas.append(Area(pgettext("pile", "Stock"), text, ("s",)))
        if variant.stock.to == "waste":
            text = _("Starts with one card.") if variant.stock.starts_waste else _("Starts empty.")
            areas.append(Area(pgettext("pile", "Waste"), text, ("w",)))
    return areas


def _tableau(variant: Variant) -> Iterator[str]:
    sizes = tableau_sizes(variant)
    if isinstance(variant, Clearing) and len(variant.rows) > 1:
        rows = _listed([len(row) for row in variant.rows])
        yield _("Overlapping rows of %(sizes)s cards.") % {"sizes": rows}
    else:
        yield _("%(columns)d columns of %(sizes)s cards.") % {
            "columns": len(sizes),
            "sizes": _listed(sizes[:1] if len(set(sizes)) == 1 else sizes),
        }
    if not face_down_count(variant):
        yield _("All are face up.")
    elif isinstance(variant, Clearing):
        yield _("Only the free cards are face up.")
    elif variant.face_up is None:
        yield _("Face down, from the left: %s.") % _listed(variant.dealt_face_down)
    elif variant.face_up == 1:
        yield _("Only the card at the free end of each is face up.")
    else:
        yield _("Up to %d cards at the free end of each are face up.") % variant.face_up
    if isinstance(variant, Building) and variant.foundations == "beak":
        yield _("The beak is the marked card.")


def _foundations(variant: Building) -> str:
    if variant.foundations == "ace" and variant.copies > 1:
        return _("%d for each suit, empty at first.") % variant.copies
    return {
        "ace": _("One for each suit, empty at first."),
        "beak": _("One for each suit. The other cards of the beak’s rank start here."),
        "sequences": _("Finished sequences are collected here."),
    }[variant.foundations]


def _listed(numbers: Sequence[int]) -> str:
    return str(get_text_list([str(number) for number in numbers], _("and")))
