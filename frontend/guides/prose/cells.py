"""Penguin, FreeCell and Eight Off: every card in view, and cells to park them in."""

from django.utils.translation import gettext_lazy as _

from frontend.guides.prose import common
from frontend.guides.prose.parts import Note, Prose

_PENGUIN = Prose(
    description=_(
        "Play Penguin solitaire and learn how the beak, the seven cells and the wrap "
        "from king to ace work, with rules and strategy."
    ),
    goal=_(
        "Bring all four suits home to the foundations. They start from the rank of "
        "the first card dealt, the beak, which lies buried in the first column. "
        "Nothing is hidden, so the whole game can be planned from the first move."
    ),
    tips=(
        Note(
            _("Dig out the beak early"),
            _(
                "Its suit cannot start until the six cards on top of it have moved. Sending "
                "it home also gives you an empty column."
            ),
        ),
        Note(
            _("Find the rank below the beak"),
            _(
                "Only these four cards can start an empty column, and each is the last of its "
                "suit to go home. See where they lie before you work to empty a column."
            ),
        ),
        Note(
            _("Know the way out of a cell"),
            _(
                "Seven cells fill up quickly. Most cards have only two ways out: onto the "
                "next higher card of their suit, or home. Park the cards that will soon have "
                "one of them."
            ),
        ),
        Note(
            _("Send everything but the beak home at once"),
            _(
                "When a card can go home, the only card that could lie on it is there "
                "already, so you lose nothing. The beak is the exception: once in a long "
                "while, the last card of its suit needs to lie on it."
            ),
        ),
    ),
    questions=(
        Note(
            _("What does the beak decide?"),
            _(
                "Where the foundations start and end. With a 5 as the beak they run from 5 up "
                "to king and on from ace to 4, and an empty column takes only a 4."
            ),
        ),
        Note(
            _("Do I need free cells to move a sequence?"),
            _("No. A sequence in one suit moves as a whole, even when all seven cells are full."),
        ),
        Note(
            _("Can a king go on an ace?"),
            _(
                "Yes, on the ace of its own suit. The ranks form a ring, so the rank below "
                "the beak may also go on the beak itself."
            ),
        ),
    ),
    relatives=("freecell",),
    contrast=_(
        "Penguin looks like FreeCell but plays differently. Building in suit leaves "
        "each card one card to lie on instead of two. In return you get three more "
        "cells, and a sequence of any length moves without them."
    ),
)

_FREECELL = Prose(
    description=_(
        "Play FreeCell and learn the rules, how many cards you can move at once, and "
        "how to make the most of four free cells."
    ),
    goal=_(
        "Bring all 52 cards home to the foundations, from ace to king. Every card is "
        "face up from the start, and four free cells are all the spare room you have "
        "for untangling them."
    ),
    tips=(
        Note(
            _("Read the table first"),
            _(
                "Find the aces and twos, and count the cards on top of them. No suit can "
                "start without its ace, and nothing hidden will turn up to help you."
            ),
        ),
        Note(
            _("Keep the cells free"),
            _(
                "With four free cells you can move five cards at once. With none, and no "
                "empty column, you can move only one. Fill a cell when you can see how to "
                "empty it again."
            ),
        ),
        Note(
            _("Work for an empty column"),
            _(
                "It is worth more than a cell: it holds a whole sequence, and while it stays "
                "empty it doubles the number of cards that you can move between the other "
                "columns."
            ),
        ),
        common.NO_HURRY_HOME,
    ),
    questions=(
        Note(
            _("Why will my sequence not move?"),
            _(
                "If it fits where you want it, you are short of room. Moving a sequence is a "
                "shortcut for moving its cards one by one through free cells and empty "
                "columns. Two free cells and an empty column let you move six cards, but only "
                "three into that column itself."
            ),
        ),
        Note(
            _("Does an empty column need a king?"),
            _("No. Any card may go there, and so may any sequence that you have room to move."),
        ),
        common.NO_TAKING_BACK,
    ),
    relatives=("penguin",),
    contrast=_(
        "Penguin is the closest relative here. FreeCell gives each card two cards to "
        "lie on and lets anything into an empty column, but it has fewer cells, and "
        "the room you have limits how many cards move together."
    ),
)

_EIGHT_OFF = Prose(
    description=_(
        "Play Eight Off solitaire and learn the rules and the strategy: eight cells, "
        "columns built in suit, and every card in view."
    ),
    goal=_(
        "Bring all 52 cards home to the foundations, from ace to king. Every card is "
        "face up, and you have eight cells to park cards in, but half of them start "
        "full."
    ),
    tips=(
        Note(
            _("Start with the full cells"),
            _(
                "Four cards are dealt to the cells. Each one that you place in a column or send "
                "home lets you move a sequence that is one card longer."
            ),
        ),
        Note(
            _("Park cards that can come back"),
            _(
                "Unless it is a king, a card leaves its cell only for the next higher card of "
                "its suit, or for home. Before you dig into a column, count the cells that will "
                "stay full."
            ),
        ),
        common.KING_READY,
        common.HOME_AT_ONCE,
    ),
    questions=(
        Note(
            _("How many cards can I move at once?"),
            _(
                "One more than there are free cells, so five at the start. Empty columns add "
                "nothing, since they take only kings."
            ),
        ),
        common.NO_TAKING_BACK,
    ),
    relatives=("freecell",),
    contrast=_(
        "Eight Off has twice as many cells as FreeCell, and needs them: it builds in "
        "suit, and only a king can start an empty column."
    ),
)

PROSE = {"penguin": _PENGUIN, "freecell": _FREECELL, "eightoff": _EIGHT_OFF}
