"""Messages for a race against a ghost."""

from django.utils.translation import gettext as _


def messages() -> dict[str, str]:
    return {
        "ghost_gave_up": _("gave up"),
        "ghost_hidden": _("A hidden player"),
        "ghost_me": _("You"),
        "ghost_quit": _("{name} gave up after {time}. You see the progress, never the cards."),
        "ghost_solver": _("The solver"),
        "ghost_won": _("{name} won in {time}. You see the progress, never the cards."),
    }
