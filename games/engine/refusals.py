"""Why a move is refused. The browser's engine gives the same codes."""

from games.engine.moves import MoveError

REASONS = {
    "game_over": "The game is already won.",
    "no_such_move": "This game has no such move.",
    "same_pile": "The card is already there.",
    "too_few_cards": "That pile does not hold that many cards.",
    "face_down": "That card is face down.",
    "covered": "That card is still covered.",
    "one_card": "Only one card can move that way.",
    "not_a_sequence": "Only cards in sequence move together.",
    "not_a_suit_sequence": "Only a sequence in one suit moves together.",
    "no_room": "There are too few free cells and empty columns to move that many cards.",
    "cell_taken": "That cell is taken.",
    "build_suit": "Columns build down in suit.",
    "build_alternate": "Columns build down in alternate colours.",
    "build_any": "Columns build down by rank.",
    "needs_king": "An empty column takes only a king.",
    "needs_last_rank": "An empty column takes only the rank below the beak.",
    "foundation_order": "That card is not the next one on its foundation.",
    "whole_sequences": "A sequence from king to ace leaves by itself.",
    "no_take_back": "Cards do not come back from the foundations.",
    "stock_empty": "The stock is empty.",
    "stock_not_empty": "The stock still holds cards.",
    "waste_empty": "The waste is empty.",
    "no_pass_left": "There is no pass through the stock left.",
    "fill_columns": "Fill every empty column before dealing.",
    "not_a_king": "Only a king leaves alone.",
    "not_thirteen": "The two cards must add up to 13.",
    "not_a_neighbour": "The card must be one rank above or below the top of the waste.",
    "nothing_to_undo": "There is no move to undo.",
}


class IllegalMoveError(MoveError):
    """A well-formed move that the rules refuse in this position."""

    def __init__(self, code: str) -> None:
        super().__init__(REASONS[code])
        self.code = code
