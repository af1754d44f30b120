"""The written part of each guide, in one module for each group of related games."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from frontend.guides.prose import cells, clearing, klondike, spider, yukon
from frontend.guides.prose.parts import Prose
from games.engine import Building, Variant

WRITTEN = cells.PROSE | yukon.PROSE | klondike.PROSE | spider.PROSE | clearing.PROSE


def prose_of(variant: Variant) -> Prose:
    """A variant that is only a rule file gets no advice, as none has been checked for it."""
    if variant.slug in WRITTEN:
        return WRITTEN[variant.slug]
    return Prose(
        description=_("Play %(name)s in your browser, with the layout and the rules explained.")
        % {"name": variant.name},
        goal=_("You win when every card has reached the foundations.")
        if isinstance(variant, Building)
        else _("You win when the last card has left the table."),
    )


def local_name(variant: Variant) -> str:
    """What the game is called in the reader's language, if it has a name of its own there."""
    name = {
        "Klondike": pgettext("the game's traditional name", "Klondike"),
        "Spider": pgettext("the game's traditional name", "Spider"),
    }.get(variant.game, variant.game)
    return "" if name == variant.game else name
