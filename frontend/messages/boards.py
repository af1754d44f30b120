"""Messages for the live leaderboard."""

from django.utils.translation import gettext as _


def messages() -> dict[str, str]:
    return {
        "board_empty": _("Nobody has won this deal yet."),
        "board_hidden": _("You are hidden from public boards. Your {time} would be number {rank}."),
        "board_voided": _("This day was voided and has no ranking: {reason}"),
    }
