"""Messages for the live leaderboard."""

from django.utils.translation import gettext as _


def messages() -> dict[str, str]:
    return {
        "board_hidden": _("You are hidden from public boards. Your {time} would be number {rank}."),
        "board_voided": _("This day was voided and has no ranking: {reason}"),
        **{f"tick_{obstacle}": text for obstacle, text in how_to_get_the_tick().items()},
    }


def how_to_get_the_tick() -> dict[str, str]:
    return {
        "copied": _("No verified tick: these moves match an earlier line."),
        "provisional": _("Duels in this game earn you the verified tick: {count} to go."),
        "unproven": _("To get the verified tick, win a duel in this game at about this pace."),
    }
