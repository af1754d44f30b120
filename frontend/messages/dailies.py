"""Messages for a daily's result."""

from django.utils.translation import gettext as _

from games.runs.ranking import Reason


def messages() -> dict[str, str]:
    return {f"unranked_{reason}": text for reason, text in why_unranked().items()} | {
        "ahead_of": _("Ahead of {share} of other winners"),
        "day_restored": _("This day is no longer voided, and ranks again."),
        "day_voided": _("This day was voided, so nobody is ranked: {reason}"),
        "one_of": _("One of {total} winners"),
        "first_of": _("First of {total} winners"),
        "share_assisted": _("{time}, with a hint"),
        "lost_at": _("Move {number} lost the game."),
        "lost_never": _("You could still have won."),
        "share_streak": _("{count} days in a row"),
        "share_streak_one": _("Day 1 of a streak"),
        "share_unranked": _("Unranked"),
    }


def why_unranked() -> dict[Reason, str]:
    """Why a run is not ranked. Each text must fit both before the run and after it."""
    return {
        "race": _("Not ranked: a race has no place on the daily boards."),
        "round": _("Not ranked: a tournament has no place on the daily boards."),
        "duel": _("Not ranked: a duel has no place on the daily boards."),
        "archive": _("Not ranked, and no streak. Within its month, a win counts for the trophy."),
        "late": _(
            "Not ranked: the board closed an hour after midnight. A win still counts for your"
            " streak."
        ),
        "voided": _("Not ranked: this day is voided, for everyone. It breaks no streak."),
        "spare": _(
            "Not ranked: you began this deal earlier under another name, and that run is the "
            "ranked one. This win still counts for your streak."
        ),
        "seen": _(
            "Not ranked: you have seen this deal as a curator. A win still counts for your streak."
        ),
        "banned": _("Not ranked: a moderator has banned you from the boards. You can still play."),
        "held": _(
            "Not ranked yet: this run was faster than hands can move. It is stored, and waits"
            " for a moderator’s review."
        ),
        "hidden": _("Not ranked: a moderator has taken this run off the board."),
    }
