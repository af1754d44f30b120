import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.deal import ProvedDeal
from games.models.stock import BotRun


def new_room_key() -> str:
    return secrets.token_hex(6)


class Room(models.Model):
    """Where players meet for one race after another. Its key is the invitation."""

    key = models.CharField(max_length=12, unique=True, default=new_room_key, editable=False)
    game = models.CharField(max_length=32)
    bot = models.PositiveSmallIntegerField(null=True, help_text="The seated bot's strength.")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Room {self.pk}"


class Seat(models.Model):
    """A player's place in a room."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="seats"
    )
    joined_at = models.DateTimeField(default=timezone.now)
    present_until = models.DateTimeField(help_text="Renewed while the room's socket is open.")
    is_ready = models.BooleanField(default=False)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_seat_each")]

    def __str__(self) -> str:
        return f"Seat {self.pk}"


class Race(models.Model):
    """One deal, played by several players from the same moment. It outlives its room."""

    room = models.ForeignKey(Room, on_delete=models.SET_NULL, related_name="races", null=True)
    deal = models.OneToOneField(ProvedDeal, on_delete=models.PROTECT, related_name="race")
    bot = models.ForeignKey(BotRun, on_delete=models.PROTECT, related_name="+", null=True)
    starts_at = models.DateTimeField()
    last_call_ends_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    wins = models.JSONField(
        null=True,
        help_text="Once ended: [ms, moves, run] of each placed win. A run that goes leaves a gap.",
    )
    starters = models.PositiveSmallIntegerField(null=True, help_text="Once ended: how many raced.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["room"], condition=models.Q(ended_at=None), name="one_race_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Race {self.pk}"
