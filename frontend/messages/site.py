"""Messages that any page may need about the connection, and about games that wait to be sent."""

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.site_name import site_name


def messages() -> dict[str, str]:
    offline = {f"language_offline_{code}": _offline(code) for code, _name in settings.LANGUAGES}
    return offline | {
        "copy_yourself": _("Copy this, and send it."),
        "dismiss": _("OK"),
        "form_offline": _("There is no connection, so nothing was done."),
        "moves_lost": _(
            "Some of your moves in {game} were not stored: the game had ended, or gone on"
            " elsewhere."
        ),
        "moves_wait": _("Moves in {game} are kept here until the player who made them is back."),
        "offline_keep_open": _(
            "Reconnecting… Keep this page open: the browser does not let it store your moves."
        ),
        "refused_cookies": _(
            "%(site)s needs cookies to keep your games. Allow them for this site, and reload."
        )
        % {"site": site_name()},
        "refused_csrf": _(
            "The page was out of date, so nothing was done. Open it again, and retry."
        ),
        "refused_malformed": _("The server did not understand that. Check what you typed."),
        "result_lost": _("A game of {game} could not be counted: the server does not accept it."),
        "result_waits": _("A game of {game} is kept here until the player who played it is back."),
        "run_not_yours": _(
            "This browser is no longer signed in as the player of that game. The game is kept for"
            " them."
        ),
        "win_delivered": _("Your win in {game} has reached the server. Its time is {time}."),
    }


def _offline(code: str) -> str:
    """Says that switching needs a connection, in the requested language and the page's."""

    def sentence() -> str:
        return _("Changing the language needs a connection.")

    with translation.override(code):
        wanted = sentence()
    return f"{wanted} {sentence()}"
