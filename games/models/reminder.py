from django.conf import settings
from django.db import models

from games.models.tournament import Entrant


class Reminder(models.Model):
    """A player's daily reminder, and the one browser that it goes to."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+"
    )
    endpoint = models.CharField(max_length=2000, unique=True, help_text="At a push service.")
    p256dh = models.CharField(max_length=100, help_text="The browser's public key.")
    auth = models.CharField(max_length=32, help_text="The browser's secret for the encryption.")
    hour = models.PositiveSmallIntegerField()
    zone = models.CharField(max_length=64)
    language = models.CharField(max_length=8)
    due_at = models.DateTimeField(db_index=True)
    sent_at = models.DateTimeField(null=True)
    unanswered = models.PositiveSmallIntegerField(default=0, help_text="Reminders in a row.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Reminder {self.pk}"


class StartReminder(models.Model):
    """One push shortly before a tournament begins. The row goes when it is sent."""

    entrant = models.OneToOneField(Entrant, on_delete=models.CASCADE, related_name="reminder")
    endpoint = models.CharField(max_length=2000, help_text="At a push service.")
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=32)
    language = models.CharField(max_length=8)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Start reminder {self.pk}"


class PushKey(models.Model):
    """The site's VAPID keys, in one row. Browsers take pushes only from the key they were given."""

    private = models.TextField(help_text="As PEM.")
    public = models.CharField(max_length=100, help_text="As a browser takes it.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "The site's push key"
