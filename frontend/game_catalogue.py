"""Groups the offered variants by game, and gives each game its tagline and artwork."""

from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.engine import Variant, get_variant


class Portrait(NamedTuple):
    tagline: str | Promise
    emblem: str  # in `icons/emblems.svg`
    colour: str
    cards: str  # for the previews of links


_PORTRAITS = {
    "Penguin": Portrait(
        _("Nothing is hidden, and skill decides."), "penguin", "#2b93b8", "7S 6S 5S"
    ),
    "Australian Patience": Portrait(
        _("Move any card, however deep it lies."), "kangaroo", "#d9622b", "KH QH JH"
    ),
    "Klondike": Portrait(_("The one that everybody knows."), "pickaxe", "#a97a14", "KS QD JC"),
    "FreeCell": Portrait(
        _("Four cells, no secrets, pure thought."), "cells", "#2f5fc4", "9D 8C 7H"
    ),
    "Spider": Portrait(_("Two packs, ten columns, king to ace."), "spider", "#5b3a8e", "3S 2S AS"),
    "Yukon": Portrait(_("No stock. Move whole heaps to dig."), "pine", "#0f6b66", "QC JH TS"),
    "Russian": Portrait(_("Yukon in suit, and far less forgiving."), "dome", "#a3222f", "TD 9D 8D"),
    "Pyramid": Portrait(_("Pair up the cards that make 13."), "pyramid", "#a8437f", "KC 6H 7C"),
    "TriPeaks": Portrait(_("One up, one down, over three hills."), "peaks", "#45597a", "KD AS 2H"),
    "Golf": Portrait(_("Seven columns, and a short game."), "flag", "#45892c", "4C 5D 4S"),
    "Eight Off": Portrait(_("Eight cells, and all in suit."), "eight", "#147d92", "8D 7D 6D"),
    "Scorpion": Portrait(
        _("Four suits to sort, and a sting in the tail."), "scorpion", "#7a4a21", "KC QC JC"
    ),
    "Forty Thieves": Portrait(
        _("Two packs, one pass, one card at a time."), "mask", "#343a8f", "4H 4H 3H"
    ),
}
_ADDED_GAME = Portrait("", "cards", "#1a6b58", "AS KH QC")


@dataclass(frozen=True)
class Game:
    name: str
    variants: list[Variant]

    @property
    def portrait(self) -> Portrait:
        return _PORTRAITS.get(self.name, _ADDED_GAME)

    @property
    def tagline(self) -> str:
        return str(self.portrait.tagline)

    @property
    def slugs(self) -> str:
        return " ".join(variant.slug for variant in self.variants)

    @property
    def cards(self) -> list[str]:
        return self.portrait.cards.split()


def catalogue() -> list[Game]:
    offered = [get_variant(slug) for slug in settings.GAMES]
    names = list(dict.fromkeys(variant.game for variant in offered))
    return [Game(name, [variant for variant in offered if variant.game == name]) for name in names]


def game_of(variant: Variant) -> Game:
    offered = (game for game in catalogue() if game.name == variant.game)
    return next(offered, Game(variant.game, [variant]))
