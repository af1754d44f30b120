"""Messages that only free play needs."""

from django.utils.translation import gettext as _


def messages() -> dict[str, str]:
    return {
        "analysis_offline": _(
            "Analysis needs a connection. The game is saved: choose “Analyse the last game” in the"
            " menu when you are back online."
        ),
        "back_to_win": _("Go back to the last sure win"),
        "challenge_given_up": _("You gave up the challenge. Its link gives you another try."),
        "challenge_helped": _("I won {game} in {time}, with help. Can you beat that?"),
        "challenge_text": _("I won {game} in {time}. Can you beat that?"),
        "coach_earlier": _("An earlier move threw the win away: {move}"),
        "coach_lost": _("No win is left."),
        "coach_offline": _("The coach needs a connection."),
        "coach_undecided": _("The coach cannot tell whether a win is left here."),
        "take_back": _("Take it back"),
        "threw_it": _("This move threw the win away."),
        "ended_elsewhere": _("That game was ended on another page. This is the next one."),
        "other_deal_waits": _(
            "The deal that you had begun is kept. The menu takes you back to it."
        ),
        "outcome_offline": _("The challenge’s outcome comes once this device is online."),
        "resume_numbered": _("Back to deal {number}, at move {count}"),
        "resume_shared": _("Back to the shared deal, at move {count}"),
    }
