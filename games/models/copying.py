"""What it takes to tell a copied line from an honest one. See `games.copies`."""

from django.db import models

from games.models.deal import ProvedDeal
from games.models.run import Run


class ShownLine(models.Model):
    """A line of a daily's deal that left the server before the ranking closed.

    It names no viewer, and outlives its run: the line has still been shown.
    """

    class Source(models.TextChoices):
        SOLUTION = "solution", "the solver’s line"
        HINTS = "hints", "a line that hints gave"
        ANALYSIS = "analysis", "a line from an analysis"
        REPLAY = "replay", "an opened replay"

    deal = models.ForeignKey(ProvedDeal, on_delete=models.CASCADE, related_name="+", db_index=False)
    source = models.CharField(max_length=8, choices=Source)
    run = models.ForeignKey(Run, on_delete=models.SET_NULL, null=True, related_name="+")
    digest = models.CharField(max_length=16)
    outline = models.TextField(help_text="A short form of the events, to choose among many lines.")
    shown_at = models.DateTimeField()
    last_shown_at = models.DateTimeField()
    events = models.JSONField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["deal", "source", "digest"], name="one_shown_line")
        ]
        indexes = [models.Index(fields=["deal", "last_shown_at"], name="shown_lately")]

    def __str__(self) -> str:
        return f"Shown line {self.pk}"


class Survey(models.Model):
    """Wins of a deal that bots and the solver found without seeing each other's."""

    deal = models.OneToOneField(
        ProvedDeal, on_delete=models.CASCADE, primary_key=True, related_name="survey"
    )
    wins = models.JSONField(help_text="The events of each.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Survey of deal {self.pk}"
