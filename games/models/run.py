import secrets
from collections.abc import Iterable
from typing import NamedTuple

from django.conf import settings
from django.db import models

from games.models.daily import Daily


class Step(NamedTuple):
    """A move, `undo` or `restart`, and the run's clock when it reached the server."""

    ms: int
    text: str


def write_steps(steps: Iterable[Step]) -> str:
    return "".join(f"{ms}:{text} " for ms, text in steps)


def new_key() -> str:
    return secrets.token_hex(8)


class Run(models.Model):
    """One player's attempt at a daily."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        WON = "won"
        GIVEN_UP = "given_up"

    key = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="runs", db_index=False
    )
    daily = models.ForeignKey(Daily, on_delete=models.PROTECT, related_name="runs")
    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)
    assisted = models.BooleanField(default=False)
    started_at = models.DateTimeField(null=True, help_text="When the cards were first sent.")
    finished_at = models.DateTimeField(null=True)
    seq = models.PositiveIntegerField(default=0, help_text="The number of steps in the log.")
    log = models.TextField(default="", help_text="Every step, as ms:move.")
    finish = models.TextField(default="", help_text="The moves that the server played to end it.")
    ms = models.PositiveBigIntegerField(null=True)
    moves = models.PositiveIntegerField(null=True, help_text="The length of the final line.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "daily"], name="one_run_per_daily")
        ]

    def __str__(self) -> str:
        return f"Run {self.key}"

    @property
    def is_over(self) -> bool:
        return self.status != Run.Status.PLAYING

    def steps(self) -> list[Step]:
        entries = (entry.split(":") for entry in self.log.split())
        return [Step(int(ms), text) for ms, text in entries]
