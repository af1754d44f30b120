import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.deal import ProvedDeal
from games.models.rating import Rating
from games.models.stock import BotRun

LONGEST_DUEL = timedelta(hours=1)


def new_duel_key() -> str:
    return secrets.token_hex(8)


class Ticket(models.Model):
    """A player who is waiting for a rival. It lasts a few seconds."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+"
    )
    game = models.CharField(max_length=32)
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Ticket {self.pk}"


class Duel(models.Model):
    """One deal, played by two people at once, or by one against a recorded run or a bot."""

    class Kind(models.TextChoices):
        LIVE = "live"
        RECORDED = "recorded"
        BOT = "bot"

    key = models.CharField(max_length=16, unique=True, default=new_duel_key, editable=False)
    deal = models.ForeignKey(ProvedDeal, on_delete=models.PROTECT, related_name="duels")
    kind = models.CharField(max_length=8, choices=Kind)
    starts_at = models.DateTimeField(db_index=True)
    closed_at = models.DateTimeField(null=True, help_text="When nobody was left playing.")

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["id"], condition=models.Q(closed_at=None), name="open_duels")
        ]

    def __str__(self) -> str:
        return f"Duel {self.pk}"

    @property
    def closes_at(self) -> datetime:
        return self.starts_at + LONGEST_DUEL


class Side(models.Model):
    """A duel as one of its players has it: their rival, their result and their rating's change."""

    class Result(models.TextChoices):
        OPEN = "", "Not decided"
        WON = "won"
        LOST = "lost"
        DRAWN = "drawn"

    run = models.OneToOneField(
        "games.Run", on_delete=models.CASCADE, primary_key=True, related_name="side"
    )
    rating = models.ForeignKey(
        Rating,
        on_delete=models.SET_NULL,
        null=True,
        related_name="sides",
        help_text="Null once a merge has kept the other player's rating.",
    )
    was_provisional = models.BooleanField()

    rival_run = models.ForeignKey(
        "games.Run",
        on_delete=models.SET_NULL,
        null=True,
        related_name="rival_sides",
        help_text="Null against a bot, and once the rival is deleted.",
    )
    bot = models.ForeignKey(
        BotRun,
        on_delete=models.PROTECT,
        null=True,
        related_name="+",
        help_text="The rival. In a live duel, the bot that checks a provisional rating.",
    )
    rival_rating = models.SmallIntegerField()
    rival_edge = models.SmallIntegerField(default=0, help_text="Added for a recording.")
    rival_sigma = models.FloatField()
    was_rival_provisional = models.BooleanField(default=False)
    rival_ms = models.PositiveIntegerField(null=True, help_text="The time of the rival's win.")

    result = models.CharField(max_length=8, choices=Result, default=Result.OPEN)
    ended_at = models.DateTimeField(null=True, help_text="When the result was first known.")
    rating_before = models.SmallIntegerField()
    rating_after = models.SmallIntegerField(null=True)
    # What has been put into the rating, so that a ruling or a ban can take it out again.
    is_counted = models.BooleanField(default=False)
    rated_as = models.CharField(max_length=8, choices=Result, default=Result.OPEN)
    early_rated_as = models.CharField(max_length=8, choices=Result, default=Result.OPEN)
    change = models.FloatField(default=0)
    early_change = models.FloatField(default=0)
    certainty = models.FloatField(default=0, help_text="What it added to 1 / sigma squared.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Side {self.pk}"

    @property
    def duel(self) -> Duel:
        assert self.run.duel is not None
        return self.run.duel

    @property
    def is_rival_deleted(self) -> bool:
        return self.rival_run_id is None and self.duel.kind != Duel.Kind.BOT
