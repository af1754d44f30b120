"""Shows a deal to a curator as cards."""

from itertools import pairwise

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.engine import Clearing
from games.models import Deal

_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_PILE_NAMES = {"c": "Cells", "s": "Stock, in the order it turns", "w": "Waste", "f": "Foundations"}


def layout_html(deal: Deal) -> SafeString:
    opening = deal.opening()
    variant = opening.variant

    def cards(*piles: str) -> list[dict[str, object]]:
        return [
            {
                "text": opening.deck[at][0].replace("T", "10") + _SIGNS[opening.deck[at][1]],
                "suit": opening.deck[at][1],
                "is_face_down": at in opening.face_down,
            }
            for pile in piles
            for at in opening.piles[pile][:: -1 if pile == "s" else 1]
        ]

    rows, columns = [], []
    if isinstance(variant, Clearing) and variant.depth == 1:
        for row, offsets in enumerate(variant.rows):
            shown = cards(*(name for name, place in variant.places.items() if place[0] == row))
            # The gaps are in half cards, such as those between the peaks of TriPeaks.
            for card, (before, offset) in zip(shown[1:], pairwise(offsets), strict=True):
                card["gaps"] = range(offset - before - 2)
            rows.append(shown)
    else:
        columns = [cards(name) for name in variant.tableau]
    others = {
        title: cards(*(name for name in variant.piles if name[0] == letter))
        for letter, title in _PILE_NAMES.items()
    }
    context = {"rows": rows, "columns": columns, "others": others, "is_shaded": opening.face_down}
    return render_to_string("admin/games/layout.html", context)
