"""Australian Patience, Yukon and Russian: any face-up card moves with all that lies on it."""

from django.utils.translation import gettext_lazy as _

from frontend.guides.prose import common
from frontend.guides.prose.parts import Note, Prose

_NO_STOCK = Note(
    _("Where is the stock?"),
    _(
        "There is none. All 52 cards are dealt at the start, so when no move is left, "
        "no new card will come to the rescue."
    ),
)

_AUSTRALIAN = Prose(
    description=_(
        "Play Australian Patience and learn the rules: lift any card, build in suit "
        "and make one pass through the stock count."
    ),
    goal=_(
        "Bring all 52 cards home to the foundations, from ace to king. You may lift "
        "any card in a column, however deep it lies, but you build in suit and see "
        "the stock only once."
    ),
    tips=(
        common.LOOK_FIRST,
        Note(
            _("Save a column for a king"),
            _(
                "A king in the waste blocks everything under it until it gets an empty "
                "column, or until the rest of its suit is home. While kings remain in the "
                "stock, think twice before you fill a gap."
            ),
        ),
        common.ONE_PLACE,
        common.HOME_AT_ONCE,
    ),
    questions=(
        Note(
            _("Can I go through the stock again?"),
            _(
                "No. Its 24 cards are turned once each. After the last one you can still play "
                "from the top of the waste and between the columns."
            ),
        ),
        common.ANY_ORDER,
        common.NO_TAKING_BACK,
    ),
    relatives=("yukon",),
    contrast=_(
        "Australian Patience lifts cards as Yukon does, but builds in suit, which "
        "halves the places a card can go. Its unseen cards wait in a stock, where "
        "Yukon has them face down in the columns."
    ),
)

_YUKON = Prose(
    description=_(
        "Play Yukon solitaire and learn the rules and the strategy: no stock, and any "
        "face-up card moves with everything on top of it."
    ),
    goal=_(
        "Bring all 52 cards home to the foundations, from ace to king. There is no "
        "stock to wait for: you reach the face-down cards by moving whole heaps from "
        "column to column."
    ),
    tips=(
        common.FACE_DOWN_FIRST,
        Note(
            _("Work backwards from the card you want"),
            _(
                "A black 7 can go on either red 8. If both are covered, look at the card "
                "lying directly on each: move that one, and the whole heap goes with it and "
                "leaves the 8 free."
            ),
        ),
        common.KING_READY,
        common.NO_HURRY_HOME,
    ),
    questions=(common.ANY_ORDER, _NO_STOCK, common.NO_TAKING_BACK),
    relatives=("australian",),
    contrast=_(
        "Yukon and Australian Patience lift cards in the same way. Yukon builds in "
        "alternate colours, so each card has two cards to lie on instead of one, and "
        "it has no stock."
    ),
)

_RUSSIAN = Prose(
    description=_(
        "Play Russian solitaire, the Yukon that builds in suit, and learn the rules, "
        "the strategy and how often a deal can be won."
    ),
    goal=_(
        "Bring all 52 cards home to the foundations, from ace to king. You move whole "
        "heaps to reach the face-down cards, but you must build in suit, so moves are "
        "scarce and their order matters."
    ),
    tips=(common.FACE_DOWN_FIRST, common.ONE_PLACE, common.KING_READY, common.HOME_AT_ONCE),
    questions=(common.ANY_ORDER, _NO_STOCK, common.NO_TAKING_BACK),
    relatives=("yukon",),
    contrast=_(
        "Russian is Yukon with one rule changed: columns build in suit. That leaves "
        "each card one card to lie on instead of two."
    ),
)

PROSE = {"australian": _AUSTRALIAN, "yukon": _YUKON, "russian": _RUSSIAN}
