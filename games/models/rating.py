from django.conf import settings
from django.db import models

START, START_SIGMA = 1500.0, 300.0
# A rating is provisional until this many duels have ended.
DUELS_TO_ESTABLISH = 10


class Rating(models.Model):
    """A player's strength in one variant. `games.ratings.changes` explains its two values."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="ratings", db_index=False
    )
    game = models.CharField(max_length=32)
    mu = models.FloatField(default=START, help_text="Shown once it is established.")
    early_mu = models.FloatField(default=START, help_text="Shown while it is provisional.")
    sigma = models.FloatField(default=START_SIGMA, help_text="How uncertain it is.")
    duels = models.PositiveIntegerField(default=0, help_text="How many have ended and count.")
    last_duel_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_rating_each")]
        indexes = [
            models.Index(
                fields=["game", "-mu"],
                condition=models.Q(duels__gte=DUELS_TO_ESTABLISH),
                name="established_by_rating",
            )
        ]

    def __str__(self) -> str:
        return f"{self.value}{'?' * self.is_provisional}"

    @property
    def is_provisional(self) -> bool:
        return self.duels < DUELS_TO_ESTABLISH

    @property
    def duels_to_go(self) -> int:
        return max(0, DUELS_TO_ESTABLISH - self.duels)

    @property
    def value(self) -> int:
        """The rating as players see it."""
        return round(self.early_mu if self.is_provisional else self.mu)
