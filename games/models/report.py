"""What players report, and what moderators decide."""

from django.conf import settings
from django.db import models

from accounts import names
from accounts.models import Player
from games.models.run import Run

LONGEST_NOTE = 300


class Report(models.Model):
    """A player asks a moderator to look at a run, or at the name that it is shown under."""

    class About(models.TextChoices):
        RUN = "run"
        NAME = "name"

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="reports", db_index=False
    )
    about = models.CharField(max_length=4, choices=About)
    name = models.CharField(max_length=names.LONGEST, default="", help_text="The name reported.")
    note = models.CharField(max_length=LONGEST_NOTE, default="")
    is_open = models.BooleanField(default=True, db_index=True)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["reporter", "run", "about", "name"], name="one_report_each"
            )
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"


class Ruling(models.Model):
    """A moderator's decision, with what it replaced so that it can be undone."""

    class Action(models.TextChoices):
        RESTORE = "restore", "Restored the run"
        HIDE = "hide", "Hid the run"
        ACQUIT = "acquit", "Ruled that the line is no copy"
        RENAME = "rename", "Renamed the player"
        KEEP_NAME = "keep_name", "Let the name stand"
        BAN = "ban", "Banned the player"
        UNBAN = "unban", "Lifted the ban"

    action = models.CharField(max_length=9, choices=Action)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="rulings"
    )
    run = models.ForeignKey(Run, on_delete=models.SET_NULL, related_name="rulings", null=True)
    before = models.CharField(
        max_length=names.LONGEST, default="", help_text="The earlier name, or state of review."
    )
    reason = models.CharField(max_length=LONGEST_NOTE)
    moderator = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.SET_NULL, related_name="+", null=True
    )
    made_at = models.DateTimeField(auto_now_add=True)
    undone_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Ruling {self.pk}"

    @property
    def lets_stand(self) -> bool:
        """Whether the ruling left a ranked run as it was, and so restored nothing."""
        was_off = self.before in (Run.Review.HELD, Run.Review.HIDDEN)
        return self.action == Ruling.Action.RESTORE and not was_off

    @property
    def summary(self) -> str:
        if self.lets_stand:
            return "Kept as a copy" if self.run and self.run.is_copied else "Let the run stand"
        was = f" from “{self.before}”" if self.action == Ruling.Action.RENAME else ""
        return self.get_action_display() + was


class LabelReport(models.Model):
    """A player asks a moderator to look at the name of a club or tournament, or at one in it."""

    kind = models.CharField(max_length=16, help_text="See `games.moderation.labels`.")
    subject = models.BigIntegerField(help_text="The id of what has the name.")
    name = models.CharField(max_length=100)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="label_reports"
    )
    is_open = models.BooleanField(default=True, db_index=True)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()
        verbose_name = "reported name"
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "subject", "name", "reporter"], name="one_label_report_each"
            )
        ]

    def __str__(self) -> str:
        return f"Reported name {self.pk}"


class RemovedLabel(models.Model):
    """A name that a moderator has replaced, and that cannot be taken again in the same place."""

    kind = models.CharField(max_length=16)
    subject = models.BigIntegerField()
    digest = models.CharField(max_length=32, help_text="Not the name, which may be personal.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["kind", "subject", "digest"], name="one_removed_label")
        ]

    def __str__(self) -> str:
        return f"Removed name {self.pk}"


class QueuedRun(Run):
    """Gives the review queue a page in the admin."""

    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = "run to review"
        verbose_name_plural = "runs to review"


class Competitor(Player):
    """A player as moderators see one: a name and a ban, and nothing of the account."""

    class Meta:
        proxy = True
        default_permissions = ("view", "change")
        verbose_name = "player"
        verbose_name_plural = "names and bans"
