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
