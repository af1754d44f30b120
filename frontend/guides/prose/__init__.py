"""The written part of each guide, in one module for each group of related games."""

from django.utils.translation import gettext as _

from frontend.guides.prose import cells, clearing, fortythieves, klondike, scorpion, spider, yukon
from frontend.guides.prose.parts import Prose
from games.engine import Building, Variant
from games.engine.catalogue import is_shipped

_GROUPS = (cells, yukon, klondike, spider, clearing, scorpion, fortythieves)
WRITTEN: dict[str, Prose] = {slug: it for group in _GROUPS for slug, it in group.PROSE.items()}


def prose_of(variant: Variant) -> Prose:
    """A variant's written text. One that has none gets a generic description and goal."""
    if variant.slug in WRITTEN and is_shipped(variant.slug):
        return WRITTEN[variant.slug]
    return Prose(
        description=_("Play %(name)s in your browser, with the layout and the rules explained.")
        % {"name": variant.name},
        goal=_("You win when every card has reached the foundations.")
        if isinstance(variant, Building) and variant.foundations != "sequences"
        else _("You win when the last card has left the table."),
    )
