"""What curators ask for, and the log of what staff have done."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models import health, triggers  # noqa: F401 (models and receivers)
from games.models.deal import Deal, name_of_game


class Order(models.Model):
    """Work for the solver. Its progress is stored step by step, so any worker can go on."""

    class Kind(models.TextChoices):
        DEALS = "deals", "New deals of a grade"
        MONTH = "month", "The gaps of a month"
        SOLVE = "solve", "A longer search"

    class State(models.TextChoices):
        OPEN = "open", "In progress"
        DONE = "done", "Done"
        GAVE_UP = "gave_up", "Gave up"
        CANCELLED = "cancelled", "Cancelled"

    kind = models.CharField(max_length=5, choices=Kind)
    game = models.CharField(max_length=32)
    grade = models.PositiveSmallIntegerField(null=True)
    month = models.DateField(null=True, help_text="Its first day.")
    deal = models.ForeignKey(Deal, on_delete=models.CASCADE, null=True, related_name="orders")
    wanted = models.PositiveSmallIntegerField(default=1)
    made = models.PositiveSmallIntegerField(default=0)
    tries = models.PositiveIntegerField(default=0)
    seconds = models.PositiveIntegerField(help_text="How long the solver may work on it.")
    seconds_spent = models.FloatField(default=0)
    state = models.CharField(max_length=9, choices=State, default=State.OPEN)
    next_turn_at = models.DateTimeField(default=timezone.now)
    placed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=fields, condition=models.Q(state="open"), name=f"one_open_order_per_{name}"
            )
            for name, fields in [("deal", ["deal"]), ("month", ["game", "month"])]
        ]

    def __str__(self) -> str:
        name = name_of_game(self.game)
        if self.kind == Order.Kind.SOLVE:
            return f"{self.seconds} s on {name} deal {self.deal_id}"
        if self.kind == Order.Kind.MONTH:
            return f"{name} for {self.month:%B %Y}"
        return f"{self.wanted} × {name}, grade {self.grade}"


class WaitingTitle(models.Model):
    """The title of a day that has no deal yet. It moves to the daily when there is one."""

    game = models.CharField(max_length=32)
    date = models.DateField()
    title = models.CharField(max_length=60)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "date"], name="one_title_a_day")]

    def __str__(self) -> str:
        return self.title


class Deed(models.Model):
    """A line of the log. Unlike the admin's own entries, it outlives the person who did it."""

    at = models.DateTimeField("when", default=timezone.now, db_index=True)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.SET_NULL, null=True, related_name="deeds"
    )
    actor_name = models.CharField("who", max_length=200)
    text = models.TextField("what")
    subject = models.CharField("to what", max_length=200)
    subject_model = models.CharField(max_length=100, default="")
    subject_id = models.CharField(max_length=64, default="")
    admin_entry = models.PositiveBigIntegerField(null=True, unique=True)

    class Meta:
        verbose_name = "log entry"
        verbose_name_plural = "log entries"
        default_permissions = ["view"]
        indexes = [models.Index(fields=["subject_model", "subject_id"], name="deeds_by_subject")]

    def __str__(self) -> str:
        return f"{self.actor_name}: {self.text}"


# The class keeps its released name, on which its table and permissions depend.
AuditEntry = Deed
