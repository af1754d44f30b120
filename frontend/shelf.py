"""The games as pages present them: variants grouped by game, each with a line and a picture."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.engine import Variant, get_variant

_PORTRAITS: dict[str, tuple[Promise, str]] = {
    "Penguin": (_("Free the beak. Seven cells, and every card in view."), "7S 6S 5S"),
    "Australian Patience": (_("Lift any card, build in suit. One pass only."), "KH QH JH"),
    "Klondike": (_("The one that everybody knows."), "KS QD JC"),
    "FreeCell": (_("Four cells, no secrets, pure thought."), "9D 8C 7H"),
    "Spider": (_("Two packs, ten columns, king to ace."), "3S 2S AS"),
    "Yukon": (_("No stock. Move whole heaps to dig."), "QC JH TS"),
    "Russian": (_("Yukon in suit, and far less forgiving."), "TD 9D 8D"),
    "Pyramid": (_("Pair up the cards that make 13."), "KC 6H 7C"),
    "TriPeaks": (_("One up, one down, over three hills."), "KD AS 2H"),
    "Golf": (_("Seven columns, and a short game."), "4C 5D 4S"),
}


@dataclass(frozen=True)
class Game:
    name: str
    variants: list[Variant]

    @property
    def tagline(self) -> str:
        return str(_PORTRAITS[self.name][0]) if self.name in _PORTRAITS else ""

    @property
    def cards(self) -> list[str]:
        return (_PORTRAITS[self.name][1] if self.name in _PORTRAITS else "AS KH QC").split()


def shelf() -> list[Game]:
    offered = [get_variant(slug) for slug in settings.GAMES]
    names = list(dict.fromkeys(variant.game for variant in offered))
    return [Game(name, [variant for variant in offered if variant.game == name]) for name in names]


def game_of(variant: Variant) -> Game:
    return next(game for game in shelf() if game.name == variant.game)
