from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import exporting
from games.common.signals import cleaning_up
from games.hints import advice
from games.models import Hint


@receiver(exporting)
def _export(player: Player, **kwargs: Any) -> dict[str, Any]:
    # Without the answers: an export must not be a way to get a hint and stay unassisted.
    hints = Hint.objects.filter(player=player, is_for_coach=False).order_by("pk")
    return {
        "hints": [
            {"game": game, "line": line.split(), "asked_at": asked_at}
            for game, line, asked_at in hints.values_list("deal__game", "line", "asked_at")
        ]
    }


@receiver(cleaning_up)
def _old_hints(**kwargs: Any) -> None:
    advice.forget_old()
