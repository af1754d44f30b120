"""Messages for an analysis."""

from django.utils.translation import gettext as _


def messages() -> dict[str, str]:
    return {
        "not_analysed": _("No analysis yet"),
        "solver_away": _(
            "The solver is not answering. The analysis goes on by itself when it is back."
        ),
        # Captions under the table
        "back_to_game": _("Back to the game"),
        "better": _("Better: {move}"),
        "is_lost": _("No win is left."),
        "is_unknown": _("The solver could not decide this position."),
        "is_won": _("It can still be won."),
        "loses": _("Loses: {move}"),
        "show_win": _("Show the win"),
        "solvers_way": _("This is the solver’s way to win."),
        "threw_it": _("This move threw the win away."),
        "way_on": _("A win was still there: {move}"),
        # Findings
        "at_par": _("Won in {moves} moves: exactly par."),
        "doubt": _("The solver could not decide whether a win was left here."),
        "doubt_lost": _("The win was lost somewhere here, but the solver could not tell where."),
        "ended_winnable": _("It could still be won when it was given up."),
        "mistakes_many": _("{count} moves threw the win away"),
        "mistakes_none": _("The win was never lost"),
        "mistakes_one": _("One move threw the win away"),
        "mistakes_unproved": _("No single losing move was found"),
        "move_number": _("Move {number}"),
        "move_numbers": _("Moves {first} to {last}"),
        "never_regained": _("Never taken back."),
        "over_par": _("Won in {moves} moves: {count} over par."),
        "regained": _("Taken back."),
        "regained_after": _("Taken back after {time}."),
        "short_of_par": _("Given up at move {moves}. The solver wins in {par}."),
        "the_end": _("At the end"),
        "think": _("Before move {number}"),
        "under_par": _("Won in {moves} moves: {count} under par!"),
    }
