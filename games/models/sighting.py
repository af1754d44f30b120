from django.conf import settings
from django.db import models

from games.models.deal import Deal


class Sighting(models.Model):
    """Someone saw a deal in the admin, and so is unranked when it is a daily."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, db_index=False)
    deal = models.ForeignKey(Deal, on_delete=models.CASCADE)
    seen_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deal"], name="one_sighting")]

    def __str__(self) -> str:
        return f"Sighting {self.pk}"
