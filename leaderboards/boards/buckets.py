"""The buckets that results are counted in. Their numbers rise with the rank.

A rank is a sum over buckets and a count inside one, so there are a few thousand at most, and none
holds more than a small part of a board.
"""

from django.db.models import Case, F, IntegerField, Value, When
from django.db.models.functions import Cast, Least

ASSISTED = 1_000_000_000
# Times have a bucket for each second up to here, and then one for each minute.
FINE_SECONDS = 20 * 60
# Many players make the same number of moves, so that bucket is split by minutes.
_MINUTES = 20

_hint = Case(When(assisted=True, then=Value(ASSISTED)), default=Value(0))
_minute = Cast(F("ms") / 60_000, IntegerField())
_second = Cast(F("ms") / 1000, IntegerField())

BY_TIME = _hint + Case(When(ms__lt=FINE_SECONDS * 1000, then=_second), default=_minute * 60)
BY_MOVES = _hint + Cast("moves", IntegerField()) * _MINUTES + Least(_minute, Value(_MINUTES - 1))


def seconds_of(time_bucket: int) -> int:
    return time_bucket % ASSISTED
