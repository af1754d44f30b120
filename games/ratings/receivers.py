"""What happens to ratings when a player is merged or exported."""

from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.guests.merge_choice import weighing
from accounts.models import Player
from accounts.signals import exporting, merging, merging_part
from games.models.deal import name_of_game
from games.models.rating import Rating


def _dropped(guest: Player, account: Player) -> Iterator[Rating]:
    """Of two ratings in a variant, the one with fewer duels goes.

    Adding them up would let a player duel as many guests, and merge only those who won.
    """
    own = {rating.game: rating for rating in account.ratings.all()}
    for rating in guest.ratings.all():
        if twin := own.get(rating.game):
            yield twin if twin.duels < rating.duels else rating


@receiver([merging_part, merging])
def _hand_over(guest: Player, account: Player, **kwargs: Any) -> None:
    for rating in list(_dropped(guest, account)):
        rating.delete()
    guest.ratings.update(player=account)


@receiver(weighing)
def _lost_ratings(guest: Player, account: Player, **kwargs: Any) -> list[str]:
    cost = _("%(name)s’s rating in %(game)s would go: only the one with more duels is kept.")
    return [
        cost % {"name": rating.player, "game": name_of_game(rating.game)}
        for rating in _dropped(guest, account)
        if not rating.is_provisional
    ]


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    return {
        "ratings": [
            {"game": rating.game, "rating": rating.value, "duels": rating.duels}
            for rating in player.ratings.order_by("game")
        ]
    }
