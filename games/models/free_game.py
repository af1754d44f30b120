from django.conf import settings
from django.db import models

from games.models.deal import ProvedDeal


class FreeGame(models.Model):
    """A game of free play that has ended. The browser timed it, so it is never ranked."""

    key = models.CharField(max_length=32, unique=True, help_text="Chosen by the browser.")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="free_games"
    )
    deal = models.ForeignKey(ProvedDeal, on_delete=models.PROTECT)
    line = models.TextField()
    log = models.TextField(default="", help_text="Every step as ms:move, if the browser sent them.")
    is_won = models.BooleanField()
    assisted = models.BooleanField()
    coached = models.BooleanField(default=False, db_default=False)
    ms = models.PositiveBigIntegerField()
    moves = models.PositiveIntegerField()
    received_at = models.DateTimeField(auto_now_add=True)
    is_searched = models.BooleanField(
        default=False, db_default=False, help_text="The worker has looked for its mistakes."
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(is_searched=False), name="free_game_to_search"
            )
        ]

    def __str__(self) -> str:
        return f"Free game {self.key}"
