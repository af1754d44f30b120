"""Translates the names of games and variants."""

from functools import cache

from django.utils.translation import get_language, pgettext

from games.engine import Variant


def name_of(variant: Variant) -> str:
    """The game keeps its English name; what follows the comma is translated."""
    return _translated_names(get_language()).get(variant.slug, variant.name)


@cache
def _translated_names(language: str | None) -> dict[str, str]:
    return {
        "klondike": pgettext("variant", "Klondike, draw 1"),
        "klondike3": pgettext("variant", "Klondike, draw 3"),
        "spider": pgettext("variant", "Spider, 1 suit"),
        "spider2": pgettext("variant", "Spider, 2 suits"),
        "spider4": pgettext("variant", "Spider, 4 suits"),
    }


def local_name(variant: Variant) -> str:
    """The game's traditional name, if the language has one of its own."""
    name = {
        "Klondike": pgettext("the game's traditional name", "Klondike"),
        "Spider": pgettext("the game's traditional name", "Spider"),
    }.get(variant.game, variant.game)
    return "" if name == variant.game else name
