"""An import in the admin. Its state is all in these rows, so any worker can continue it."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class DealImport(models.Model):
    class State(models.TextChoices):
        READING = "reading", "Being read"
        PREVIEW = "preview", "Waiting to be confirmed"
        SOLVING = "solving", "Being solved"
        DONE = "done", "Done"
        STOPPED = "stopped", "Stopped"

    name = models.CharField("file", max_length=100)
    importer = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.SET_NULL, null=True, related_name="deal_imports"
    )
    state = models.CharField(max_length=8, choices=State, default=State.READING)
    turn = models.PositiveIntegerField(default=0, help_text="Only one task gets each turn.")
    created_at = models.DateTimeField("when", default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "import"
        default_permissions = ["add", "view"]
        permissions = [("export_deals", "Can export deals")]

    def __str__(self) -> str:
        return f"Import {self.pk}: {self.name}"


class ImportLine(models.Model):
    """A deal or a fault. Until it is settled, its outcome and remarks are a forecast.

    A line with no outcome only says what was passed over, such as a title.
    """

    class Outcome(models.TextChoices):
        NEW = "new", "To be solved"
        ADDED = "added", "Added"
        DUPLICATE = "duplicate", "Duplicate"
        UNWINNABLE = "unwinnable", "Unwinnable"
        UNKNOWN = "unknown", "Undecided"
        ERROR = "error", "Not read"

    deal_import = models.ForeignKey(
        DealImport, on_delete=models.CASCADE, related_name="lines", db_index=False
    )
    number = models.PositiveIntegerField(help_text="Its line in the file.")
    facts = models.JSONField(default=dict, help_text="The deal as it was read.")
    is_repeat = models.BooleanField(default=False, help_text="An earlier line has this layout.")
    is_settled = models.BooleanField(default=False)
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.NEW)
    remark = models.TextField(default="")
    refusal = models.TextField(default="", help_text="Why it does not get the day that it names.")
    deal_number = models.PositiveBigIntegerField(null=True, help_text="The stored deal's id.")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["deal_import", "is_settled", "id"], name="lines_to_settle")]

    def __str__(self) -> str:
        return f"Line {self.number}"
