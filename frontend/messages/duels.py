"""Messages for the page of duels."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def messages() -> dict[str, str]:
    return {
        "duel_searching": _("Finding a rival…"),
        "duel_cancelling": _("Cancelling…"),
        "duel_against": _("You against {name}"),
        "duel_kind_live": _("Live player"),
        "duel_kind_recorded": _("Recorded game"),
        "duel_kind_bot": _("Computer player"),
        # The kind comes first, as a narrow bar cuts the end off.
        "duel_bar_live": _("Live: {name}"),
        "duel_bar_recorded": _("Recorded: {name}"),
        "duel_me": _("You"),
        "duel_gave_up": _("Gave up"),
        "duel_no_hints": _("A duel gives no hints."),
        "duel_beaten": _("{name} won in {time}. You can still finish the deal."),
        "duel_rival_out": _("{name} gave up. Win the deal to take the duel."),
        "duel_analysis": _("Analysis: {verdict}"),
        "duel_lost": pgettext("a duel", "Lost"),
        "duel_still_winnable": _("It could still be won"),
        "duel_already_open": _("You were already in this duel."),
        "duel_result_waits": _("The result comes when the connection is back."),
    }
