"""Messages that only free play needs."""

from django.utils.translation import gettext as _


def messages() -> dict[str, str]:
    return {
        "analysis_offline": _(
            "Analysis needs a connection. The game is saved: choose “Analyse the last game” in the"
            " menu when you are back online."
        ),
        "ended_elsewhere": _("That game was ended on another page. This is the next one."),
        "other_deal_waits": _(
            "The deal that you had begun is kept. The menu takes you back to it."
        ),
        "resume_numbered": _("Back to deal {number}, at move {count}"),
        "resume_shared": _("Back to the shared deal, at move {count}"),
    }
