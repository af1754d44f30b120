from django.db import models

from games.models.deal import ProvedDeal


class StockedDeal(models.Model):
    """A deal that a duel may be given. The row goes when it must not be dealt again."""

    deal = models.OneToOneField(
        ProvedDeal, on_delete=models.CASCADE, primary_key=True, related_name="stocked"
    )
    game = models.CharField(max_length=32)
    times_dealt = models.PositiveSmallIntegerField(default=0, help_text="Once for each player.")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["game", "times_dealt"], name="stock_by_game")]

    def __str__(self) -> str:
        return f"Stocked deal {self.pk}"


def bot_name(strength: int) -> str:
    return f"Bot {strength}"  # the same in every language


class BotRun(models.Model):
    """How a bot played a stocked deal. Every strength plays it before any person does."""

    deal = models.ForeignKey(
        ProvedDeal, on_delete=models.CASCADE, related_name="bot_runs", db_index=False
    )
    strength = models.PositiveSmallIntegerField()
    rating = models.SmallIntegerField(help_text="The bot's, when it played.")
    is_won = models.BooleanField()
    ms = models.PositiveIntegerField(help_text="When it won or gave up.")
    moves = models.PositiveIntegerField(help_text="The length of the final line.")
    times = models.JSONField(help_text="When its progress changed, in ms.")
    percents = models.JSONField(help_text="Its progress from each of those times.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["deal", "strength"], name="one_bot_run")]

    def __str__(self) -> str:
        return bot_name(self.strength)

    @property
    def winning_ms(self) -> int | None:
        return self.ms if self.is_won else None
