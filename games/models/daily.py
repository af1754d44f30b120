from django.db import models

from games import engine
from games.models.deal import ProvedDeal, name_of_game


class Daily(models.Model):
    """The deal that everyone plays in one variant on one day. See also `triggers`."""

    game = models.CharField(max_length=32)
    date = models.DateField()
    deal = models.OneToOneField(ProvedDeal, on_delete=models.PROTECT, related_name="daily")
    is_pinned = models.BooleanField(default=False, help_text="A person chose this day's deal.")
    title = models.CharField(max_length=60, default="", blank=True)
    void_reason = models.CharField(
        max_length=200, default="", blank=True, help_text="If set, the day counts for nothing."
    )

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint(fields=["date", "game"], name="one_deal_a_day")]

    def __str__(self) -> str:
        return f"{name_of_game(self.game)}, {self.date}"

    @property
    def variant(self) -> engine.Variant:
        return self.deal.variant
