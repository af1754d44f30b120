"""Summarises a rule file as short phrases, for the cells of a comparison."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from frontend.guides.example import face_down_count, stock_size, tableau_sizes
from games.engine import Building, Clearing, Variant

ABSENT = "–"


def traits_of(variant: Variant) -> dict[str, str]:
    """Phrases by their row's heading. The variants of one family have the same headings."""
    return {
        _("Cards on the table"): str(sum(tableau_sizes(variant))),
        _("Face down on the table"): str(face_down_count(variant) or ABSENT),
        _("Suits"): str(len(variant.suits)),
        **(_building(variant) if isinstance(variant, Building) else _clearing(variant)),
        _("King and ace join"): _yes_or_no(variant.wrap),
        pgettext("pile", "Stock"): _stock(variant),
        _("Passes"): _passes(variant),
    }


def _building(variant: Building) -> dict[str, str]:
    any_card = pgettext("an empty column takes", "Any card")
    last_rank = _("The rank below the beak") if variant.foundations == "beak" else _("A king")
    return {
        _("Columns"): str(len(variant.columns)),
        _("Building down"): {
            "suit": _("In suit"),
            "alternate": _("In alternate colours"),
            "any": _("In any suit"),
        }[variant.build],
        _("What moves together"): {
            "group": _("Any face-up card and all on top of it"),
            "sequence": _("A sequence of any length"),
            "suit_sequence": _("A sequence in one suit"),
            "sequence_by_space": _("A sequence, if there is room"),
            "sequence_by_cells": _("A sequence, if there are free cells"),
            "single": _("Only one card"),
        }[variant.lift],
        _("An empty column takes"): any_card if variant.empty_column == "any" else last_rank,
        _("Free cells"): str(variant.cells or ABSENT),
        _("Foundations"): {
            "ace": _("Up from the ace"),
            "beak": _("Up from the beak’s rank"),
            "sequences": _("Whole sequences"),
        }[variant.foundations],
        _("Back from a foundation"): _yes_or_no(variant.take_back),
    }


def _clearing(variant: Clearing) -> dict[str, str]:
    return {
        _("What you remove"): {
            "pairs": _("Pairs that add up to 13"),
            "neighbours": _("One rank up or down"),
        }[variant.play]
    }


def _stock(variant: Variant) -> str:
    if variant.stock is None:
        return ABSENT
    size = stock_size(variant)
    draw = len(variant.tableau) if variant.stock.to == "columns" else variant.stock.draw
    phrase = ngettext(
        "%(size)d card, %(draw)d at a time", "%(size)d cards, %(draw)d at a time", size
    )
    return phrase % {"size": size, "draw": min(draw, size)}


def _passes(variant: Variant) -> str:
    if variant.stock is None or variant.stock.to == "columns":
        return ABSENT
    return str(variant.stock.passes or _("No limit"))


def _yes_or_no(holds: bool) -> str:
    return _("Yes") if holds else _("No")
