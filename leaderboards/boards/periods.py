"""The weeks and months that points are added up over."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db import models

from games.dailies.schedule import end_of_month


class Span(models.TextChoices):
    WEEK = "week"
    MONTH = "month"


@dataclass(frozen=True, slots=True)
class Period:
    span: Span
    first: date
    last: date

    @classmethod
    def around(cls, day: date, span: Span) -> "Period":
        """A week runs from Monday to Sunday."""
        if span == Span.WEEK:
            monday = day - timedelta(days=day.weekday())
            return cls(span, monday, monday + timedelta(days=6))
        return cls(span, day.replace(day=1), end_of_month(day))
