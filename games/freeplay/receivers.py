from typing import Any

from django.dispatch import receiver

from accounts import batches
from accounts.models import Player
from accounts.signals import exporting
from games.models import FreeGame


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    games = player.free_games.select_related("deal")
    return {"free_games": map(_describe, batches.read(games))}


def _describe(game: FreeGame) -> dict[str, Any]:
    fields = ("is_won", "assisted", "coached", "ms", "moves", "received_at")
    return {
        "game": game.deal.game,
        "deck": game.deal.deck,
        "line": game.line.split(),
        "steps": game.log.split(),
        **{field: getattr(game, field) for field in fields},
    }
