"""Calendar months, each named by its first day."""

from dataclasses import dataclass
from datetime import date, timedelta

from games.dailies.schedule import end_of_month, span

PATTERN = "^2[0-9]{3}-(0[1-9]|1[0-2])$"


def read_month(text: str) -> date:
    """Takes text that matches `PATTERN`."""
    return date.fromisoformat(f"{text}-01")


def days_of(month: date) -> list[date]:
    return span(month.replace(day=1), end_of_month(month))


@dataclass(frozen=True)
class Months:
    """A month on show, and its neighbours where there are any."""

    shown: date
    earlier: date | None
    later: date | None

    @classmethod
    def around(cls, wanted: date, first_day: date, last_day: date) -> "Months":
        first, last = min(first_day, last_day).replace(day=1), last_day.replace(day=1)
        shown = max(first, min(wanted.replace(day=1), last))
        earlier = (shown - timedelta(days=1)).replace(day=1)
        later = end_of_month(shown) + timedelta(days=1)
        return cls(shown, earlier if shown > first else None, later if shown < last else None)
