from django.conf import settings
from django.db import models

from games.models import Daily, Run

# The id settles the last tie, so that no two results share a rank.
RANK_ORDER = ("assisted", "ms", "moves", "finished_at", "id")


class Board(models.Model):
    """A daily's leaderboard. Web processes watch `version` to know when to broadcast it."""

    daily = models.OneToOneField(Daily, on_delete=models.CASCADE, primary_key=True)
    version = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.daily)


class Result(models.Model):
    """A ranked win. It repeats the run's figures so that one index gives the order."""

    board = models.ForeignKey(Board, on_delete=models.CASCADE, db_index=False)
    run = models.OneToOneField(Run, on_delete=models.CASCADE)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, db_index=False)
    assisted = models.BooleanField()
    ms = models.PositiveBigIntegerField()
    moves = models.PositiveIntegerField()
    finished_at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["board", *RANK_ORDER], name="result_in_rank_order"),
            models.Index(fields=["player", "board"], name="result_by_player"),
        ]

    def __str__(self) -> str:
        return f"{self.ms} ms in {self.moves} moves"
