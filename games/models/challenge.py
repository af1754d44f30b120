from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.deal import ProvedDeal


class Challenge(models.Model):
    """A friend has opened the link to a win. The outcome is read from the two players' games."""

    key = models.CharField(max_length=32, help_text="That of the run or free game to beat.")
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        on_delete=models.CASCADE,
        null=True,
        related_name="sent_challenges",
        help_text="Null until a win that was made offline has arrived.",
    )
    friend = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="taken_challenges"
    )
    deal = models.ForeignKey(ProvedDeal, on_delete=models.CASCADE, related_name="+")
    taken_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(null=True, help_text="When the sender last saw the outcome.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["key", "friend"], name="one_take_per_link")]

    def __str__(self) -> str:
        return f"Challenge {self.pk}"
