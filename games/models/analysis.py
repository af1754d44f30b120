from django.db import models

from games.models.free_game import FreeGame
from games.models.run import Run


class Analysis(models.Model):
    """The analysis of one ended game: first the job, and then its report."""

    run = models.OneToOneField(Run, on_delete=models.CASCADE, null=True)
    free_game = models.OneToOneField(FreeGame, on_delete=models.CASCADE, null=True)
    report = models.JSONField(null=True, help_text="Empty until the work is done.")
    notes = models.JSONField(null=True, help_text="The searches so far, to go on from.")
    percent = models.PositiveSmallIntegerField(default=0)
    turn = models.PositiveIntegerField(
        default=0, help_text="The next slice of work. A task that names another one is dropped."
    )
    queued_at = models.DateTimeField(null=True, help_text="When a task was last sent or begun.")
    unanswered = models.PositiveIntegerField(
        default=0, help_text="How many tasks were sent since a worker last ended one."
    )

    class Meta:
        verbose_name_plural = "analyses"
        constraints = [
            models.CheckConstraint(
                condition=models.Q(run=None, free_game__isnull=False)
                | models.Q(run__isnull=False, free_game=None),
                name="analysis_of_run_or_free_game",
            )
        ]

    def __str__(self) -> str:
        return f"Analysis {self.pk}"

    @property
    def game(self) -> Run | FreeGame:
        game = self.run or self.free_game
        assert game is not None
        return game
