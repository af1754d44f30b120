from django.db import models

from games.models.deal import ProvedDeal


class Race(models.Model):
    """One deal, played by several players from the same moment."""

    deal = models.OneToOneField(ProvedDeal, on_delete=models.PROTECT, related_name="race")
    starts_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Race {self.pk}"
