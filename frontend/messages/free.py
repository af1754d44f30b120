"""The words that only free play needs."""

from django.utils.translation import gettext as _


def messages() -> dict[str, str]:
    return {
        "analysis_offline": _(
            "Analysis needs a connection. The game is saved: choose “Analyse the last game” in the"
            " menu when you are back online."
        ),
    }
