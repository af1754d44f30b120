"""Reads dates in any form that is unambiguous."""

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
_TIME = re.compile(
    r"(?<=\d)(?:,? |t|,? (?:kl\.?|at) ?)(?P<hour>\d\d?)[:.]"
    r"(?P<minute>\d\d)([:.]\d\d([.,]\d+)?)? ?(?P<half>[ap]m)? ?"
    r"(?P<zone>(z|utc|gmt)? ?([+-]\d\d(:?\d\d)?)?)$"
)
_UTC = re.compile(r"(z|utc|gmt)? ?([+-]00(:?00)?)?")
_WEEKDAYS = (
    "monday måndag mandag",
    "tuesday tisdag tirsdag",
    "wednesday onsdag",
    "thursday torsdag",
    "friday fredag",
    "saturday lördag lørdag",
    "sunday söndag søndag",
)
_FIRST_WORD = re.compile(r"[^\W\d]{3,}")
# The 14th of March, den 14:e mars, d. 14. marts.
_FILLER = re.compile(r"(?<=\d)(st|nd|rd|th|:?[ae])\b|\b(the|of|den|d|år)\b")
_PART = re.compile(r"[0-9]+|[^\W0-9]+")


def read_date(text: str) -> date:
    plain = unicodedata.normalize("NFKC", text).strip().lower() if len(text) < 60 else ""
    time = _TIME.search(plain)
    weekday, parts = _weekday_and_parts(plain[: time.start()] if time else plain)
    if len(parts) == 1 and re.fullmatch("[3-7][0-9]{4}", parts[0]):
        # Spreadsheets count from 1900 or from 1904, and the file does not say which.
        likely = _SPREADSHEET_EPOCH + timedelta(days=int(parts[0]))
        raise BadDealError(
            f"the date {quoted(text)} is a spreadsheet's day number, perhaps {likely}; {_ADVICE}"
        )
    readings = sorted({day for order in _orders(parts) if (day := _date(*order))})
    if readings and weekday:
        first = readings[0]
        readings = [day for day in readings if day.isoweekday() == weekday]
        if not readings:
            raise BadDealError(
                f"the date {quoted(text)} has the wrong weekday: {first} is a {first:%A}"
            )
    if len(readings) == 1 and time and _is_evening_in_utc(time):
        readings.append(readings[0] + timedelta(days=1))
    if len(readings) > 1:
        choices = " or ".join(map(str, readings))
        raise BadDealError(f"the date {quoted(text)} is ambiguous: write {choices}")
    if not readings:
        raise BadDealError(
            f"the date {quoted(text)} is not a day from {_YEARS[0]} to {_YEARS[-1]}; {_ADVICE}"
        )
    return readings[0]


def _is_evening_in_utc(time: re.Match[str]) -> bool:
    """Whether the time could be a midnight east of Greenwich, which means the next day."""
    hour = int(time["hour"]) % 12 + 12 if time["half"] == "pm" else int(time["hour"])
    is_midnight_somewhere = hour >= 13 and int(time["minute"]) % 15 == 0
    return bool(time["zone"] and _UTC.fullmatch(time["zone"])) and (
        is_midnight_somewhere or hour >= 21
    )


def _weekday_and_parts(text: str) -> tuple[int | None, list[str]]:
    weekday = None
    if (word := _FIRST_WORD.match(text)) and (weekday := _named(word[0], _WEEKDAYS)):
        text = text[word.end() :]
    text = _FILLER.sub("", text).strip()
    if re.fullmatch("[0-9]{8}", text):
        return weekday, [text[:4], text[4:6], text[6:]]
    return weekday, _PART.findall(text)


def _orders(parts: list[str]) -> list[tuple[str, str, str]]:
    """Each way to take the parts as year, month and day."""
    if len(parts) != 3:
        return []
    first, second, third = parts
    return [(first, second, third), (third, second, first), (third, first, second)]


def _date(year: str, month: str, day: str) -> date | None:
    try:
        number = _named(month, _MONTHS) or int(month)
        found = date(int(year) + 2000 * (len(year) == 2), number, int(day))
    except (ValueError, OverflowError):
        return None
    return found if found.year in _YEARS else None


def _named(word: str, names: tuple[str, ...]) -> int | None:
    """The number, from 1, of the month or the weekday that the word begins."""
    for number, spellings in enumerate(names, start=1):
        if len(word) >= 3 and any(name.startswith(word) for name in spellings.split()):
            return number
    return None
