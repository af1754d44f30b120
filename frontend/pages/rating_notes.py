"""The sentences under a duel's result that explain what happened to the rating."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.duels import settling
from games.models import Duel, Run
from games.models.duel import Side
from games.models.rating import DUELS_TO_ESTABLISH, Rating


def duels_to_go(side: Side) -> int:
    """How many more duels the rating needed after this one, to be established."""
    if side.rating is None or not side.was_provisional:
        return 0
    counted = side.rating.sides.filter(is_counted=True, pk__lte=side.pk)
    return max(0, DUELS_TO_ESTABLISH - counted.count())


def of(side: Side, to_go: int) -> list[str]:
    if not side.result:
        return []
    if side.rating is None:
        return [_("This duel was played for a rating that was replaced when you signed in.")]
    standing = _standing(side.rating, to_go) if side.was_provisional else ""
    # The duel that establishes a rating may change it, whatever its result.
    cause = "" if standing and not to_go else _cause(side)
    return [note for note in (cause, standing) if note]


def _cause(side: Side) -> str:
    if settling.is_held(side):
        return _(
            "The winning game seems faster than hands can move. No rating changes until a "
            "moderator has cleared it."
        )
    if side.run.review == Run.Review.HIDDEN:
        return _("A moderator has ruled out your win.")
    if side.result == Side.Result.DRAWN:
        return _("A draw changes no rating.")
    if side.was_rival_provisional and not side.was_provisional:
        return _("Your rival is new, so your rating stays as it is.")
    if side.is_counted and not side.early_rated_as:
        return _("Your rival has been banned, so you have your points back.")
    return ""


def _standing(rating: Rating, to_go: int) -> str:
    was_checked = rating.sides.filter(was_provisional=True, run__duel__kind=Duel.Kind.LIVE).exists()
    if not to_go:
        if not was_checked:
            return _("Your rating is now established.")
        return _(
            "Your rating is now established. Your live duels were checked against bots’ times."
        )
    if not rating.is_provisional:
        return ""
    left = ngettext(
        "The ? goes after %(duels)s more duel.",
        "The ? goes after %(duels)s more duels.",
        rating.duels_to_go,
    ) % {"duels": rating.duels_to_go}
    if round(rating.mu) == rating.value:
        return left
    warning = _(
        "Live duels then count by a bot’s time on the same deal. So far that gives %(rating)s."
    )
    return f"{left} {warning % {'rating': round(rating.mu)}}"
