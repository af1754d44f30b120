"""Klondike, with the stock turned one or three cards at a time."""

from django.utils.translation import gettext_lazy as _

from frontend.guides.prose import common
from frontend.guides.prose.parts import Note, Prose

_GOAL = _(
    "Bring all 52 cards home to the foundations, from ace to king. To get there, "
    "uncover the face-down cards by building red on black and black on red, with "
    "help from the stock."
)
_KEEP_LEVEL = Note(
    _("Keep the foundations level"),
    _(
        "A red 6 left on the table can hold a black 5. It is safe to send home once "
        "both black 5s are there and the other red suit has reached its 3."
    ),
)
_QUESTIONS = (
    Note(
        _("How often may I go through the stock?"),
        _(
            "As often as you like. The waste is turned over without shuffling, so the "
            "cards keep their order."
        ),
    ),
    Note(
        _("Can I move part of a sequence?"),
        _(
            "Yes. Pick up any face-up card in a column, and those on top of it follow. "
            "That is a way to free a card for its foundation."
        ),
    ),
    Note(
        _("Can a card come back from a foundation?"),
        _("Yes. The top card of a foundation may return to any column where it fits."),
    ),
)

_DRAW_ONE = Prose(
    description=_(
        "Play Klondike, the classic solitaire, one card at a time, and learn the "
        "layout, the rules and the strategy."
    ),
    goal=_GOAL,
    tips=(
        common.FACE_DOWN_FIRST,
        Note(
            _("The stock can wait"),
            _(
                "Every card in it comes round again on the next pass. Bring one into the "
                "columns when it lets you move something else, not just because it fits."
            ),
        ),
        common.KING_READY,
        _KEEP_LEVEL,
    ),
    questions=_QUESTIONS,
    relatives=("yukon",),
    contrast=_(
        "Yukon starts with as many face-down cards in its columns as Klondike, but "
        "deals the 24 cards of the stock face up on top, and lets you lift cards that "
        "are not in sequence."
    ),
)

_DRAW_THREE = Prose(
    description=_(
        "Play Klondike with three cards turned at a time, and learn the rules and how "
        "to reach the cards you need in the stock."
    ),
    goal=_GOAL,
    tips=(
        common.FACE_DOWN_FIRST,
        Note(
            _("Count the stock in threes"),
            _(
                "Take nothing, and the same cards come up on the next pass. Take one, and "
                "those after it shift by one place, which brings new cards within reach. So "
                "even an ace is sometimes better left for later."
            ),
        ),
        common.KING_READY,
        _KEEP_LEVEL,
    ),
    questions=(
        Note(
            _("Which of the three cards may I play?"),
            _(
                "Only the top one. Once it is gone, the card under it can be played. If fewer "
                "than three remain in the stock, those are turned."
            ),
        ),
        *_QUESTIONS,
    ),
    relatives=("klondike",),
    contrast=_(
        "Only the stock differs. Turned one at a time, all 24 cards come to the top "
        "of the waste. Turned in threes, only eight do, until you play one of them."
    ),
)

PROSE = {"klondike": _DRAW_ONE, "klondike3": _DRAW_THREE}
