"""Dates in any form that can mean only one day."""

import re
import unicodedata
from datetime import date, timedelta

from games.dealfiles.entries import BadDealError, quoted

_YEARS = range(2000, 2100)
_ADVICE = "write it as YYYY-MM-DD"
_SPREADSHEET_EPOCH = date(1899, 12, 30)
# English, Swedish and Danish. The first three letters or more will do.
_MONTHS = (
    "january januari",
    "february februari",
    "march mars marts",
    "april",
    "may maj",
    "june juni",
    "july juli",
    "august augusti",
    "september",
    "october oktober",
    "november",
    "december",
)
_TIME = re.compile(r"[ t]\d\d?:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(z|utc|[+-]\d\d:?\d\d)?$")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = re.compile(rf"^({'|'.join(_WEEKDAYS)})[a-z]*")
# How a spreadsheet's script writes a midnight east of Greenwich.
_EVENING_IN_UTC = re.compile(r"t(1[3-9]|2\d):[03]0:00(\.0+)?z$")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)\b")
_PART = re.compile(r"[0-9]+|[^\W0-9]+")


def read_date(text: str) -> date:
    parts = _parts(text) if len(text) < 60 else []
    if len(parts) == 1 and re.fullmatch("[3-7][0-9]{4}", parts[0]):
        # Spreadsheets count from 1900 or from 1904, and the file does not say which.
        likely = _SPREADSHEET_EPOCH + timedelta(days=int(parts[0]))
        raise BadDealError(
            f"the date {quoted(text)} is a spreadsheet's day number, perhaps {likely}; {_ADVICE}"
        )
    readings = sorted({day for order in _orders(parts) if (day := _date(*order))})
    plain = text.strip().lower()
    if readings and (weekday := _WEEKDAY.match(plain)):
        first = readings[0]
        readings = [day for day in readings if _WEEKDAYS[day.weekday()] == weekday[1]]
        if not readings:
            raise BadDealError(
                f"the date {quoted(text)} has the wrong weekday: {first} is a {first:%A}"
            )
    if len(readings) == 1 and _EVENING_IN_UTC.search(plain):
        readings.append(readings[0] + timedelta(days=1))
    if len(readings) > 1:
        choices = " or ".join(map(str, readings))
        raise BadDealError(f"the date {quoted(text)} is ambiguous: write {choices}")
    if not readings:
        raise BadDealError(
            f"the date {quoted(text)} is not a day from {_YEARS[0]} to {_YEARS[-1]}; {_ADVICE}"
        )
    return readings[0]


def _parts(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).strip().lower()
    for extra in (_TIME, _WEEKDAY, _ORDINAL):
        text = extra.sub("", text)
    if re.fullmatch("[0-9]{8}", text):
        return [text[:4], text[4:6], text[6:]]
    return _PART.findall(text)


def _orders(parts: list[str]) -> list[tuple[str, str, str]]:
    """Each way to take the parts as year, month and day."""
    if len(parts) != 3:
        return []
    first, second, third = parts
    return [(first, second, third), (third, second, first), (third, first, second)]


def _date(year: str, month: str, day: str) -> date | None:
    try:
        found = date(int(year) + 2000 * (len(year) == 2), _month(month), int(day))
    except (ValueError, OverflowError):
        return None
    return found if found.year in _YEARS else None


def _month(word: str) -> int:
    for number, names in enumerate(_MONTHS, start=1):
        if len(word) >= 3 and any(name.startswith(word) for name in names.split()):
            return number
    return int(word)
