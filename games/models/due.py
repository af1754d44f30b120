from django.db import models


class DueWork(models.Model):
    """A job that must run at a certain time. See `games.common.due`."""

    job = models.CharField(max_length=32)
    subject = models.BigIntegerField(help_text="The id that the job is called with.")
    due_at = models.DateTimeField(db_index=True)
    claimed_until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["job", "subject"], name="one_due_time")]

    def __str__(self) -> str:
        return f"{self.job} {self.subject}"
