from django.conf import settings
from django.db import models

from games.models.deal import ProvedDeal


class Hint(models.Model):
    """A question to the solver, and then its answer."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
    deal = models.ForeignKey(ProvedDeal, on_delete=models.CASCADE, db_index=False)
    line = models.TextField(help_text="The moves made so far.")
    verdict = models.CharField(max_length=8, default="", help_text="Empty until answered.")
    solution = models.TextField(default="", help_text="The moves that win from there.")
    back_to = models.PositiveIntegerField(
        null=True, help_text="If lost: the longest start of the line that is known to be winnable."
    )
    is_for_coach = models.BooleanField(default=False, db_default=False)
    asked_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Hint {self.pk}"
