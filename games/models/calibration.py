from django.db import models

# The cut-offs are set when so many deals have been scored. The last time is for good.
STEPS = (25, 75, 200)


class Calibration(models.Model):
    """The grades of a variant that came without any, worked out from the deals solved here."""

    rules_digest = models.CharField(max_length=16, primary_key=True)
    scores = models.JSONField(default=list, help_text="The hardness of each deal so far.")
    cutoffs = models.JSONField(null=True, help_text="Where each of the grades from 2 to 5 begins.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{len(self.scores)} of {STEPS[-1]} deals"

    @property
    def is_done(self) -> bool:
        return len(self.scores) >= STEPS[-1]
