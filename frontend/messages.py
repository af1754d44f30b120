"""The words that the browser code shows. Each page carries them as JSON."""

from django.utils.translation import gettext as _

from games.engine.refusals import REASONS


def browser_messages() -> dict[str, str]:
    return {code: _(reason) for code, reason in REASONS.items()} | {
        "assisted": _("hint"),
        "connecting": _("Connecting to the server…"),
        "no_place": _("That card has nowhere to go."),
        "of_total": _("of {total}"),
        "offline": _("Reconnecting… Play on: your moves are kept."),
        "offline_giving_up": _("Reconnecting… The game ends when the server hears of it."),
        "offline_won": _(
            "You did it! Reconnecting… The clock stops when the server has your moves."
        ),
        "overtaken": _("This game went on in another tab. It is up to date now."),
        "practice_won": _("Practice won in {time}."),
        "unreachable": _("The server cannot be reached. Check your connection and try again."),
        "winner": _("1 winner"),
        "winners": _("{total} winners"),
        "you": _("you"),
    }
