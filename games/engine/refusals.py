"""Why a move is refused. The browser's engine gives the same codes."""

from games.engine.moves import MoveError


def _(reason: str) -> str:
    """Marks a reason for translation. The pages translate it."""
    return reason


REASONS = {
    "game_over": _("The game is already won."),
    "no_such_move": _("This game has no such move."),
    "same_pile": _("The card is already there."),
    "too_few_cards": _("That pile does not hold that many cards."),
    "face_down": _("That card is face down."),
    "covered": _("That card is still covered."),
    "one_card": _("Only one card can move that way."),
    "not_a_sequence": _("Only cards in sequence move together."),
    "not_a_suit_sequence": _("Only a sequence in one suit moves together."),
    "no_room": _("There are too few free cells and empty columns to move that many cards."),
    "too_few_cells": _("There are too few free cells to move that many cards."),
    "cell_taken": _("That cell is taken."),
    "build_suit": _("Columns build down in suit."),
    "build_alternate": _("Columns build down in alternate colours."),
    "build_any": _("Columns build down by rank."),
    "needs_king": _("An empty column takes only a king."),
    "needs_last_rank": _("An empty column takes only the rank below the beak."),
    "foundation_order": _("That card is not the next one on its foundation."),
    "whole_sequences": _("A sequence from king to ace leaves by itself."),
    "no_take_back": _("Cards do not come back from the foundations."),
    "stock_empty": _("The stock is empty."),
    "stock_not_empty": _("The stock still holds cards."),
    "waste_empty": _("The waste is empty."),
    "no_pass_left": _("There is no pass through the stock left."),
    "fill_columns": _("Fill every empty column before dealing."),
    "not_a_king": _("Only a king leaves alone."),
    "not_thirteen": _("The two cards must add up to 13."),
    "not_a_neighbour": _("The card must be one rank above or below the top of the waste."),
    "nothing_to_undo": _("There is no move to undo."),
}


class IllegalMoveError(MoveError):
    """A well-formed move that the rules refuse in this position."""

    def __init__(self, code: str) -> None:
        super().__init__(REASONS[code])
        self.code = code
