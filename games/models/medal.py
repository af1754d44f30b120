from django.db import models

from games.models.deal import ProvedDeal


class MedalTimes(models.Model):
    """The longest times, in ms, that earn each medal on a deal. Written once, by a worker.

    They belong to the deal and not to the day, so they follow it when a curator moves it.
    """

    deal = models.OneToOneField(
        ProvedDeal, on_delete=models.CASCADE, primary_key=True, related_name="medal_times"
    )
    gold = models.PositiveIntegerField()
    silver = models.PositiveIntegerField()
    bronze = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()
        verbose_name_plural = "medal times"
        constraints = [
            models.CheckConstraint(
                condition=models.Q(gold__lte=models.F("silver"), silver__lte=models.F("bronze")),
                name="medal_times_in_order",
            )
        ]

    def __str__(self) -> str:
        return f"Medal times of deal {self.pk}"
