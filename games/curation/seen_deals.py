"""Records who has seen which deal in the admin. Their wins of that deal are not ranked."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from games.dailies.contest import DailyContest
from games.duels import stock
from games.models import Deal, Race, Sighting
from games.tournaments import deals as round_deals


def note(*, player: Player, deal_ids: Iterable[int]) -> None:
    """Records that the player has seen the deals. Call it before the cards are sent."""
    seen = [Sighting(player=player, deal_id=deal_id) for deal_id in deal_ids]
    Sighting.objects.bulk_create(seen, batch_size=1000, ignore_conflicts=True)


def costs_a_rank(*, player: Player, deal: Deal) -> bool:
    """Whether seeing the deal now could keep the player off a board that is still open to them."""
    if deal.verdict == Deal.Verdict.LOST or deal.number is not None:
        return False
    if proved := deal.proved:
        daily = getattr(proved, "daily", None)
        if proved.is_public or proved.is_raced:
            return False
        if daily and DailyContest(daily).may_see_cards(player):
            return False
    return not Sighting.objects.filter(player=player, deal=deal).exists()


def is_being_raced(deal: Deal) -> bool:
    """Whether a race, a duel or a tournament needs its cards kept from staff."""
    return secret_deals().filter(pk=deal.pk).exists()


def secret_deals() -> QuerySet[Deal]:
    raced = Deal.objects.filter(pk__in=deals_being_raced())
    return raced | stock.secret_deals() | round_deals.secret()


def deals_being_raced() -> QuerySet[Race, Any]:
    """The ids of the deals of running races."""
    return Race.objects.filter(ended_at=None, deal__isnull=False).values_list("deal_id", flat=True)
