"""The records behind the site's health page."""

from django.db import models
from django.utils import timezone


class Pulse(models.Model):
    """The time of the latest heartbeat from one kind of process."""

    class Process(models.TextChoices):
        WORKER = "worker", "Worker"
        HINTS = "hints", "Hint worker"
        BEAT = "beat", "Beat"

    process = models.CharField(max_length=8, choices=Process, primary_key=True)
    seen_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        permissions = [("view_health", "Can see the site's health")]

    def __str__(self) -> str:
        return self.process


# The class keeps its released name, on which its table and permissions depend.
Heartbeat = Pulse


class FailedTask(models.Model):
    task = models.CharField(max_length=100)
    error = models.CharField(max_length=300)
    failed_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.task}: {self.error}"


class Alarm(models.Model):
    """A trouble that is going on, and when to mail about it next."""

    key = models.CharField(max_length=64, primary_key=True)
    mail_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key


class BackupState(models.Model):
    """How the scheduled backups are going, in one row."""

    since = models.DateTimeField(default=timezone.now, help_text="When a worker first looked.")
    tried_at = models.DateTimeField(null=True)
    error = models.CharField(max_length=300, blank=True, help_text="Empty after a good backup.")
    good_at = models.DateTimeField(null=True, help_text="Of the last that passed its trial.")
    file = models.CharField(max_length=100, blank=True)
    size = models.PositiveBigIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.file or "No backup"
