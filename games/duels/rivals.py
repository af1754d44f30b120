"""Finds a rival for a player whom nobody is waiting to meet: a recorded run, or else a bot."""

from collections.abc import Iterable

from django.db.models import F
from django.db.models.functions import Abs

from games.duels import stock
from games.duels.pairing import Seeker
from games.models import Duel, Run
from games.models.duel import Side
from games.models.stock import BotRun

# A recorded rival is within this of the player's rating, plus twice that rating's uncertainty.
_NEAR = 300
# A run that was given up sooner than this is no contest.
_FEWEST_STEPS = 10


def take_recording(seeker: Seeker) -> Side | None:
    """An established player's side of an earlier duel, with its deal locked in the stock."""
    if seeker.is_banned:
        return None
    dealt = stock.of(seeker.game).filter(times_dealt__gt=0)
    seen = Duel.objects.filter(runs__player=seeker.player_id).values("deal")
    recordings = Side.objects.filter(
        run__duel__deal__in=dealt.exclude(pk__in=seen).values("pk"),
        run__review__in=[Run.Review.NONE, Run.Review.CLEARED],
        run__seq__gte=_FEWEST_STEPS,
        run__player__is_banned=False,
        run__player__is_hidden=False,
        was_provisional=False,
    ).exclude(run__status=Run.Status.PLAYING)
    near = recordings.alias(gap=Abs(F("rating_before") - seeker.rating))
    near = near.filter(gap__lte=_NEAR + 2 * seeker.sigma).order_by("gap", "-pk")
    side = near.select_related("run__duel").defer("run__log").first()
    if side is None or side.run.duel is None:
        return None
    locked = dealt.filter(pk=side.run.duel.deal_id).select_for_update(of=["self"])
    return side if locked.first() else None


def nearest_bot(bots: Iterable[BotRun], rating: float) -> BotRun:
    return min(bots, key=lambda bot: (abs(bot.rating - rating), bot.strength))
