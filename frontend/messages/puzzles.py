"""Messages for the pages of puzzles."""

from django.utils.translation import gettext as _


def messages() -> dict[str, str]:
    return _table() | _puzzle() | _mistakes() | _rush()


def _table() -> dict[str, str]:
    return {
        "choose_place": _("Where to? Choose a marked place."),
        "face_down_in": _("Face down in {pile}, from the top:"),
        "strip_group": _("Turn {number}"),
        "strip_order": _("from the top:"),
        "strip_stock": _("Stock"),
        "strip_waste": _("Waste"),
    }


def _puzzle() -> dict[str, str]:
    return {
        "puzzle_task": _("Only a few moves keep the win."),
        "puzzle_find": _("Find one."),
        "puzzle_find_any": _("Find a move that keeps the win."),
        "puzzle_striped": _("Striped cards lie face down."),
        "puzzle_idle": _("That keeps the win, but changes nothing. Find a move that gets further."),
        "puzzle_checking": _("Checking…"),
        "puzzle_right": _("Right!"),
        "puzzle_wrong": _("That loses."),
        "puzzle_best_try": _("Watch the best try from here."),
        "puzzle_no_short_proof": _("The proof is too long to show."),
        "puzzle_solution": _("Here is the answer."),
        "puzzle_show": _("Show the answer"),
        "puzzle_answer": _("Answer"),
        "puzzle_again": _("Try again"),
        "puzzle_retry": _("Send again"),
        "puzzle_next": _("Next"),
        "puzzle_more": _("More puzzles"),
        "puzzle_kind_rated": _("Puzzles"),
        "puzzle_kind_offline": _("Offline puzzles"),
        "puzzle_offline": _("The server cannot be reached, so this one is not rated."),
        "puzzle_play_offline": _("Play offline"),
        "puzzle_tried_before": _("You have tried this one before, so it is not rated."),
        "puzzle_all_seen": _("You have tried them all, so this one is not rated."),
        "puzzle_waits": _("This page goes on by itself when some are ready."),
        "puzzle_share": _("Can you find the move?"),
        "puzzle_share_solved": _("I found the move. Can you?"),
    }


def _mistakes() -> dict[str, str]:
    return {
        "mistake_task": _("You lost a game from here."),
        "mistake_in_daily": _("In the daily of {date} you played: {move}"),
        "mistake_in_round": _("In a tournament on {date} you played: {move}"),
        "mistake_in_duel": _("In a duel on {date} you played: {move}"),
        "mistake_in_free": _("In practice on {date} you played: {move}"),
        "mistake_in_race": _("In a race on {date} you played: {move}"),
        "mistakes_none": _("No mistake is waiting."),
        "mistakes_come_from": _("When a move loses one of your games, its position comes here."),
        "mistakes_resting": _("One that you missed comes back: {time}."),
    }


def _rush() -> dict[str, str]:
    return {
        "rush_start": _("Start"),
        "rush_board": _("Leaderboard"),
        "rush_number": _("Puzzle {number}"),
        "rush_misses": _("Misses: {count} of {most}."),
        "rush_result": _("You solved {score}."),
        "rush_ended_time": _("Time is up."),
        "rush_ended_misses": _("That was your last miss."),
        "rush_ended_early": _("The rush is over."),
        "rush_new_best": _("A new personal best!"),
        "rush_best": _("Your best is {score}."),
        "rush_again": _("New rush"),
        "rush_review": _("Misses"),
        "rush_your_move": _("This was your move."),
    }
