"""The ideas of each strategy course. `tests/lessons` has the solver prove every verdict.

A position has at most three cards in its waste, since the table shows no more, and the text names
the card in its stock. So nothing that the answer depends on is hidden.
"""

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Text: TypeAlias = "StrOrPromise"


class Idea(NamedTuple):
    """Piles run from the buried card to the top. The cards that they lack are home."""

    title: Text
    piles: dict[str, str]
    text: Text
    best: str
    why_best: Text
    tempting: str
    why_not: Text


def _cells(cards: str) -> dict[str, str]:
    return {f"c{number}": card for number, card in enumerate(cards.split(), start=1)}


_PENGUIN = (
    Idea(
        _("Count before you dig"),
        {"t1": "KH JC 8H 9S", "t2": "KC KS 8S QC 9H"} | _cells("TH JH QH TS JS QS"),
        _(
            "The beak is an ace here, and one cell is left. The foundations need [8H] and [8S]. "
            "Which can you reach?"
        ),
        "t1-c7",
        _("Only one card lay on [8H]. Start a dig only if you have the cells to finish it."),
        "t2-c7",
        _("Two cards lay on [8S], and you had one cell. Now [QC] has nowhere to go."),
    ),
    Idea(
        _("A sequence needs no cell"),
        {"t1": "KS 7S KH 8H 9S 8S", "t2": "KC TS"} | _cells("9H TH JH QH JS QS"),
        _("Before you park a card, see if another needs to lie on it."),
        "t1-t2x2",
        _("[9S] and [8S] moved together and took no cell. That freed [8H]."),
        "t2-c7",
        _("[KC] is free, but [9S] needed [TS] to lie on. No card goes on a card in a cell."),
    ),
    Idea(
        _("A tidy move can bury a card"),
        {"t1": "8S KS KH 8H TS", "t2": "9S"} | _cells("9H TH JH QH JS QS"),
        _("A card that fits does not have to be played. See what lies underneath first."),
        "t1-c7",
        _("[TS] alone took one cell. With [9S] on top, it would have taken two."),
        "t2-t1",
        _("That put two cards on [8H], and there is a cell for only one of them."),
    ),
    Idea(
        _("Get your cells back"),
        {"t1": "KS 7S QC 6S TH", "t2": "KH KC JC 9H 8S"} | _cells("JH QH 9S TS JS QS"),
        _("The last cell can free [6S] or [9H]. Which of them lets cards out of the cells?"),
        "t2-c7",
        _("After [9H], the hearts leave their cells. A good dig pays back more than it costs."),
        "t1-c7",
        _("[6S] can go home, but [7S] is buried and no cell comes free."),
    ),
    Idea(
        _("Dig out the beak"),
        {"t1": "AH 9S", "t2": "KH QH JH TH 9H", "t3": "8H KS TS 8S JS KC QS"}
        | _cells("2H 3H 4H 5H 6H 7H"),
        _("No heart can go home before the beak, [AH]."),
        "t1-c7",
        _("The beak lets a whole suit start, and leaves you an empty column. Go for it early."),
        "t3-c7",
        _("That finishes the clubs, but the hearts still fill the cells and wait for the beak."),
    ),
)

_AUSTRALIAN = (
    Idea(
        _("Look before you turn"),
        {"t1": "KD 8D", "t2": "KS TD QS QD", "s": "9D", "w": "7D JD"},
        _("The last card in the stock is [9D]. There is no second pass, so is it time to turn it?"),
        "w-t2",
        _("Playing [JD] freed [7D]. Take what you need from the waste before you cover it."),
        "s-w",
        _("[9D] has nowhere to go, so [7D] stays buried in the waste for good."),
    ),
    Idea(
        _("Make room for the waste"),
        {"t1": "7H", "t2": "KH TH JH", "t3": "KC QH", "s": "8H", "w": "6H 9H"},
        _("[6H] is needed, and lies under [9H]. The last card in the stock is [8H]."),
        "t2-t3",
        _("Now [9H] can go on [TH]. When the waste card has no place, try to make one."),
        "s-w",
        _("[8H] covers [9H], the only card that it can lie on. So [6H] never comes out."),
    ),
    Idea(
        _("Keep a card’s way out open"),
        {"t1": "JC QC", "t2": "KD JD", "t3": "KC TD QD"},
        _("Each card fits on only one other. Before you move a heap, see where its top card goes."),
        "t2-t3",
        _("[KD] is free now, so [QD] can move there and let [TD] out."),
        "t3-t2x2",
        _("[QD] needs [KD], which now lies under it. So it can never leave [TD]."),
    ),
    Idea(
        _("Split a column in time"),
        {"t1": "KH TH 9H QH", "t2": "7H 8H JH"},
        _("[QH] blocks lower hearts, and the [KH] that it needs lies under it."),
        "t1-t2x3",
        _("The heap took [QH] along and uncovered [KH]. Now the queen can come back to it."),
        "t2-t1",
        _("[JH] was the only place for the heap. Now [QH] can never get off [9H]."),
    ),
    Idea(
        _("Save a column for a king"),
        {"t1": "KC TS JS 7D KH", "t2": "8D 9D", "t3": "TD JD", "t4": "QD JC QC"}
        | {"t5": "KD 9C TC", "t6": "7C 8C", "s": "KS", "w": "QH QS"},
        _("One column is empty, and the last card in the stock is [KS]. Which king needs it more?"),
        "s-w",
        _("[KS] takes the column, and [QS] can follow it. Count the kings that are still to come."),
        "t1-t7",
        _("[7D] is free, but [KS] has no column. It blocks the waste for good."),
    ),
)

COURSES = {"penguin": _PENGUIN, "australian": _AUSTRALIAN}
