"""Messages for the replay viewer."""

from django.utils.translation import gettext as _


def messages() -> dict[str, str]:
    return {
        "leave": _("Go back"),
        "numbered_move": _("Move {number}: {move}"),
        "restarted": _("Back to the deal."),
        "step_of": _("Step {step} of {steps}"),
        "the_deal": _("The deal, before the first move."),
        "watched_cards": _("The cards. Arrow keys move among them."),
    }
