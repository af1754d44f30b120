"""Spider in one, two and four suits."""

from django.utils.translation import gettext_lazy as _

from frontend.guides.prose import common
from frontend.guides.prose.parts import Note, Prose, Text

_GOAL = _(
    "Sort 104 cards into eight sequences, each from king down to ace in one suit. "
    "You build them in the columns, while the stock keeps dropping new cards on "
    "your work."
)
_CONTRAST = _(
    "The three forms of Spider share their layout and their rules, and differ "
    "only in the suits. With one suit every sequence can move. The more suits "
    "there are, the more often a card that fits will split a column into parts "
    "that move separately."
)

_EMPTY_COLUMN = Note(
    _("Win an empty column"),
    _(
        "It takes any card or movable sequence, which gives you room to sort the "
        "other columns. The six columns on the right start with one face-down card "
        "fewer."
    ),
)
_DEAL_LATE = Note(
    _("Tidy up before you deal"),
    _(
        "A deal puts a card on every column, whether it fits or not. Turn up what you "
        "can and join your sequences first. There are only five deals."
    ),
)
_KINGS_AND_ACES = Note(
    _("Mind the kings and aces"),
    _(
        "Nothing can be built on an ace, and a king can move only to an empty column. "
        "Think twice before you put an ace on a column that you still want to build "
        "on."
    ),
)
_IN_SUIT = Note(
    _("Build in suit when you can"),
    _(
        "A 7 fits on any 8, but the two move together only if they share a suit. When "
        "you have to mix, start with the high cards: put the 8 on a 9 before you put "
        "the 7 on the 8."
    ),
)
_QUESTIONS = (
    Note(
        _("Why can I not deal?"),
        _(
            "Either the stock is used up or a column is empty. Put a card in every empty "
            "column first, even if that means splitting a sequence."
        ),
    ),
    common.NO_SINGLE_CARDS,
)


def _in_several_suits(description: Text, relatives: tuple[str, ...]) -> Prose:
    return Prose(
        description=description,
        goal=_GOAL,
        tips=(_IN_SUIT, _EMPTY_COLUMN, _DEAL_LATE, _KINGS_AND_ACES),
        questions=(
            Note(
                _("Does a sequence in mixed suits count?"),
                _(
                    "No. You may build one, but it leaves the table only when all 13 cards are of "
                    "one suit."
                ),
            ),
            *_QUESTIONS,
        ),
        relatives=relatives,
        contrast=_CONTRAST,
    )


PROSE = {
    "spider": Prose(
        description=_(
            "Play Spider solitaire with one suit, the gentlest way to learn it, with the "
            "layout, the rules and the strategy explained."
        ),
        goal=_GOAL,
        tips=(
            Note(
                _("Turn up cards early"),
                _(
                    "At the start 44 cards lie face down. With one suit, any sequence that you "
                    "build can be moved again, so build freely to get at them."
                ),
            ),
            _EMPTY_COLUMN,
            _DEAL_LATE,
            _KINGS_AND_ACES,
        ),
        questions=_QUESTIONS,
        relatives=("spider2", "spider4"),
        contrast=_CONTRAST,
    ),
    "spider2": _in_several_suits(
        _(
            "Play Spider solitaire with two suits and learn the rules, when to mix suits, "
            "and how to use an empty column."
        ),
        ("spider", "spider4"),
    ),
    "spider4": _in_several_suits(
        _(
            "Play Spider solitaire with four suits and two full packs, and learn the "
            "rules and the strategy for its hardest form."
        ),
        ("spider", "spider2"),
    ),
}
