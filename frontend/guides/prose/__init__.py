"""The written part of each guide, in one module for each group of related games."""

from django.utils.translation import gettext as _

from frontend.guides.prose import cells, clearing, klondike, spider, yukon
from frontend.guides.prose.parts import Prose
from games.engine import Building, Variant

WRITTEN = cells.PROSE | yukon.PROSE | klondike.PROSE | spider.PROSE | clearing.PROSE


def prose_of(variant: Variant) -> Prose:
    """A variant's written text. One that has none gets a generic description and goal."""
    if variant.slug in WRITTEN:
        return WRITTEN[variant.slug]
    return Prose(
        description=_("Play %(name)s in your browser, with the layout and the rules explained.")
        % {"name": variant.name},
        goal=_("You win when every card has reached the foundations.")
        if isinstance(variant, Building)
        else _("You win when the last card has left the table."),
    )
