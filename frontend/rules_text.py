"""Generates a variant's rules in words from its rule file, so that the two cannot disagree."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.engine import Building, Clearing, Variant


def rules_of(variant: Variant) -> list[str]:
    family = _building(variant) if isinstance(variant, Building) else _clearing(variant)
    return [*family, *_stock(variant)]


def _building(variant: Building) -> Iterator[str]:
    yield {
        "ace": _("Move every card to the foundations, building up in suit from ace to king."),
        "beak": _(
            "Move every card to the foundations, building up in suit from the rank of the beak: "
            "the marked card buried in the first column. After the king comes the ace."
        ),
        "sequences": _(
            "Build sequences from king down to ace in one suit. Each leaves the table by itself, "
            "and you win when all have left."
        ),
    }[variant.foundations]
    yield {
        "suit": _("Columns build down in suit."),
        "alternate": _("Columns build down in alternate colours."),
        "any": _("Columns build down by rank, in any suit."),
    }[variant.build] + (" " + _("A king goes on an ace.") if variant.wrap else "")
    yield {
        "group": _("Any face-up card can move, taking along all the cards on top of it."),
        "sequence": _("Cards in sequence move together, however many they are."),
        "suit_sequence": _("Cards in sequence move together if they are of one suit."),
        "sequence_by_space": _(
            "Cards in sequence move together: one more than there are free cells, "
            "doubled for each other empty column."
        ),
        "sequence_by_cells": _(
            "Cards in sequence move together: one more than there are free cells."
        ),
        "single": _("Cards move one at a time."),
    }[variant.lift]
    if variant.empty_column == "any":
        yield _("An empty column takes any card.")
    elif variant.foundations == "beak":
        yield _("An empty column takes only the rank below the beak.")
    else:
        yield _("An empty column takes only a king.")
    if variant.cells:
        yield _("Each of the %(cells)d free cells holds one card.") % {"cells": variant.cells}
    if variant.take_back:
        yield _("A card can be dragged back from its foundation.")


def _clearing(variant: Clearing) -> Iterator[str]:
    yield _("Clear the table. Cards may remain in the stock and the waste.")
    yield _("A card is free when no other card lies on it.")
    if variant.play == "pairs":
        yield _(
            "Remove two free cards that add up to 13. An ace is 1, a jack 11 and a queen 12. "
            "A king leaves alone."
        )
        yield _("The top cards of the stock and the waste are free too, when face up.")
    else:
        yield _("Play a free card on the waste if it is one rank above or below the top card.")
        yield (
            _("King and ace are neighbours.")
            if variant.wrap
            else _("King and ace are not neighbours.")
        )


def _stock(variant: Variant) -> Iterator[str]:
    stock = variant.stock
    if stock is None:
        return
    if stock.to == "columns":
        if stock.fill_columns_first:
            yield _("The stock deals one card to every column. Fill empty columns first.")
        else:
            yield _("The stock deals one card to each column, from the left, while it lasts.")
        return
    if stock.draw == 1:
        turning = _("The stock turns one card at a time.")
    else:
        turning = _("The stock turns %(draw)d cards at a time.") % {"draw": stock.draw}
    if stock.passes is None:
        passes = _("Go through it as often as you like.")
    elif stock.passes == 1:
        passes = _("There is only one pass.")
    else:
        passes = _("There are %(passes)d passes.") % {"passes": stock.passes}
    yield f"{turning} {passes}"
