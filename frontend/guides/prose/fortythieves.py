"""Forty Thieves: two packs, moved one card at a time."""

from django.utils.translation import gettext_lazy as _

from frontend.guides.prose import common
from frontend.guides.prose.parts import Note, Prose

_FORTY_THIEVES = Prose(
    description=_(
        "Play Forty Thieves solitaire and learn the rules and the strategy: two packs, "
        "one card at a time, and one pass through the stock."
    ),
    goal=_(
        "Bring all 104 cards home to eight foundations, from ace to king. The 40 "
        "thieves lie face up in the columns, and you see the rest only once."
    ),
    tips=(
        Note(
            _("Empty a column early"),
            _(
                "Each starts with only four cards. An empty one takes any card: it is your only "
                "spare room, and the only place for a king that cannot go home yet."
            ),
        ),
        common.LOOK_FIRST,
        Note(
            _("Look for the twin"),
            _(
                "Every card comes twice. If both can go to the same place, play the one that "
                "uncovers more. Before you bury a low card, see where its twin is."
            ),
        ),
    ),
    questions=(
        Note(
            _("Can I move a sequence?"),
            _(
                "Only card by card. With an empty column you can move two: park the lower card "
                "there, move the higher, and put the lower back on it."
            ),
        ),
        Note(
            _("Can I go through the stock again?"),
            _(
                "No. Its 64 cards are turned once each. After the last one you can still play "
                "from the top of the waste and between the columns."
            ),
        ),
        common.NO_TAKING_BACK,
    ),
    relatives=("australian",),
    contrast=_(
        "Both games build in suit and allow one pass. Forty Thieves has two packs and "
        "moves one card at a time, but lets any card into an empty column."
    ),
)

PROSE = {"fortythieves": _FORTY_THIEVES}
