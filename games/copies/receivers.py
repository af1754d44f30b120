from datetime import timedelta
from typing import Any

from django.dispatch import receiver

from accounts import batches
from games.common import days
from games.common.signals import cleaning_up
from games.models.copying import ShownLine, Survey


@receiver(cleaning_up)
def _closed_days(**kwargs: Any) -> int:
    """A copied run keeps its own evidence."""
    closed = {"deal__daily__date__lt": days.today() - timedelta(days=1)}
    lines = batches.delete(ShownLine.objects.filter(**closed), 500)
    return lines + batches.delete(Survey.objects.filter(**closed), 20)
