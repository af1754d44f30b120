"""Deletes abandoned guests, and expired sessions, codes and cache entries."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts import batches
from accounts.models import Player, TransferCode
from games.health import bare_guests
from games.models import FreeGame, Run
from games.models.puzzle import PuzzleRecord

# Limits for one round. The rest waits for the next.
GUESTS_A_ROUND, _ROWS_A_ROUND = 2000, 100_000
_BARE_GUESTS_AT_ONCE, _GUESTS_AT_ONCE, ROWS_AT_ONCE = 40, 4, 500


def forget_abandoned_guests() -> int:
    """Deletes guests whose cookie has expired, and who have no finished game or scored rush."""
    # `last_seen` and the cookie are renewed together, and the extra day is for wrong clocks.
    cookie_age = timedelta(days=1, seconds=settings.SESSION_COOKIE_AGE)
    gone = Player.objects.filter(
        ~Exists(Run.objects.filter(player=OuterRef("pk")).exclude(status=Run.Status.PLAYING)),
        ~Exists(FreeGame.objects.filter(player=OuterRef("pk"))),
        ~Exists(PuzzleRecord.objects.filter(player=OuterRef("pk"), best_rush__gt=0)),
        # A merge that waits for a ban to be lifted needs both players.
        ~Exists(Player.objects.filter(joins=OuterRef("pk"))),
        joins=None,
        is_guest=True,
        is_staff=False,
        last_seen__lt=timezone.now() - cookie_age,
    )
    found = list(gone.order_by("pk").values_list("pk", flat=True)[:GUESTS_A_ROUND])
    chosen = gone.filter(pk__lte=max(found, default=0))
    batches.in_parts(
        list(bare_guests.among(chosen).values_list("pk", flat=True)),
        lambda ids: bare_guests.delete(gone.filter(pk__in=ids)),
        _BARE_GUESTS_AT_ONCE,
    )
    batches.delete(chosen, _GUESTS_AT_ONCE)
    return len(found)


def forget_expired_sessions() -> int:
    return _delete(Session.objects.filter(expire_date__lt=timezone.now()))


def forget_expired_transfer_codes() -> int:
    return _delete(TransferCode.objects.filter(expires_at__lt=timezone.now()))


def forget_expired_cache_entries() -> int:
    """Django deletes an expired entry only when it is read, and most are never read again."""
    table = connection.ops.quote_name(str(settings.CACHES["default"]["LOCATION"]))
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    # The outer condition keeps an entry that is renewed during the statement.
    statement = (
        f"DELETE FROM {table} WHERE expires < %s AND cache_key IN"
        f" (SELECT cache_key FROM {table} WHERE expires < %s LIMIT %s)"
    )
    removed = []

    def step(most: int) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(statement, [now, now, most])
            removed.append(cursor.rowcount)
        return bool(removed[-1] == most)

    batches.repeat(step, ROWS_AT_ONCE)
    return sum(removed)


def _delete(rows: QuerySet[Any]) -> int:
    return batches.delete(rows, ROWS_AT_ONCE, limit=_ROWS_A_ROUND)
