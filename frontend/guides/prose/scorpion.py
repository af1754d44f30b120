"""Scorpion: it lifts cards as Yukon does, and is won as Spider is."""

from django.utils.translation import gettext_lazy as _

from frontend.guides.prose import common
from frontend.guides.prose.parts import Note, Prose

_SCORPION = Prose(
    description=_(
        "Play Scorpion solitaire and learn the rules and the strategy: lift any face-up "
        "card, and sort each suit from king to ace."
    ),
    goal=_(
        "Sort 52 cards into four sequences, each from king down to ace in one suit. Any "
        "face-up card moves with all that lies on it, and the last three cards are the "
        "sting in the tail."
    ),
    tips=(
        Note(
            _("Open the first four columns"),
            _(
                "They hold all 12 face-down cards. Find the card that lies on each heap of "
                "them, and work out how to free the one card that it fits on."
            ),
        ),
        common.ONE_PLACE,
        Note(
            _("An ace closes its column"),
            _(
                "Nothing can be built on an ace, and it cannot go home alone. Before you leave "
                "one at a free end, see that the column can do without new cards."
            ),
        ),
        common.KING_READY,
    ),
    questions=(
        Note(
            _("When may I deal the last three cards?"),
            _(
                "At any time, even while a column is empty. They land on the first three "
                "columns, whether they fit or not."
            ),
        ),
        common.ANY_ORDER,
        common.NO_SINGLE_CARDS,
    ),
    relatives=("russian",),
    contrast=_(
        "Scorpion builds and lifts cards as Russian does. It hides fewer of them, but "
        "none can leave the table until its whole suit is in order."
    ),
)

PROSE = {"scorpion": _SCORPION}
