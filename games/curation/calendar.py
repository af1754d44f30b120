"""A curator's changes to the calendar. Each is logged, and a refusal is a `ValidationError`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts.models import Player
from games.common import audit_log, days
from games.dailies import schedule
from games.engine import get_variant
from games.models import Daily, Deal, ProvedDeal
from games.models.curating import WaitingTitle
from games.models.deal import name_of_game
from games.runs import ranking

FARTHEST = timedelta(days=3653)


def why_frozen(game: str, day: date) -> str | None:
    is_started = Daily.objects.filter(game=game, date=day, runs__isnull=False).exists()
    return why_closed(game, day, is_started)


def why_closed(game: str, day: date, is_started: bool) -> str | None:
    """Why the day's deal and title can no longer be changed, or None if they can."""
    if day < days.today():
        return f"{day} has passed."
    if day > days.today() + FARTHEST:
        return f"{day} is more than ten years away."
    if game not in settings.GAMES:
        return f"{name_of_game(game)} is not on offer here, so it has no calendar."
    return f"Someone has started {day}, so it is frozen." if is_started else None


def why_unfit(deal: Deal) -> str | None:
    """Why the deal cannot be given a day, or None if it can."""
    proved = ProvedDeal.objects.select_related("daily").filter(pk=deal.pk).first()
    if proved is None:
        return f"{deal} has not been proved winnable."
    if daily := getattr(proved, "daily", None):
        return f"{deal} is already the daily of {daily.date}."
    is_rejected = proved.review == Deal.Review.REJECTED
    return why_never_a_daily(proved) or (f"{deal} has been rejected." if is_rejected else None)


def why_never_a_daily(deal: ProvedDeal) -> str | None:
    if deal.is_public or deal.number is not None:
        return f"{deal} is in free play, as a deal with a number or a very easy one always is."
    if deal.is_raced:
        return f"{deal} has been raced, or kept for duels."
    if not deal.has_current_rules:
        return f"{deal} was proved under older rules."
    return None


def title_of(game: str, day: date) -> str:
    titled = Daily.objects.filter(game=game, date=day).first()
    found = titled or WaitingTitle.objects.filter(game=game, date=day).first()
    return found.title if found else ""


def pin(*, deal: Deal, day: date, by: Player | None, keep_pinned: bool = False) -> Daily:
    """Makes the deal that day's daily, and returns the day's earlier deal to the pool.

    With `keep_pinned`, it refuses to replace a deal that a curator chose.
    """
    with _changing():
        daily = _unfrozen(deal.game, day)
        old = daily.deal_id if daily else None
        if old != deal.pk:
            if reason := why_unfit(deal):
                raise ValidationError(reason)
            if daily and daily.is_pinned and keep_pinned:
                raise ValidationError(f"A curator has already pinned another deal to {day}.")
        elif daily and daily.is_pinned:
            return daily
        daily = _put(daily, deal.game, day, deal.pk)
        instead = f" in place of deal {old}" if old not in (None, deal.pk) else ""
        audit_log.record(by=by, subject=daily, text=f"Pinned deal {deal.pk}{instead}")
    return daily


def swap(*, game: str, one: date, other: date, by: Player) -> None:
    """Exchanges two days' deals, or moves one into a gap. Titles stay with their days."""
    if one == other:
        raise ValidationError("Choose two different days.")
    early, late = sorted([one, other])
    with _changing():
        first, second = _unfrozen(game, early), _unfrozen(game, late)
        if first and second:
            # A deal cannot have two days even inside a transaction, so one row is deleted and saved
            # again. That is the later one, since a player could be starting today's.
            Daily.objects.filter(pk=second.pk).delete()
            first.deal_id, second.deal_id = second.deal_id, first.deal_id
            _save_pinned(first, second)
            moves = [(first, late), (second, early)]
        elif source := first or second:
            if source.date == days.today():
                raise ValidationError("That would leave today without a deal.")
            schedule.vacate(source)
            moves = [(_put(None, game, late if first else early, source.deal_id), source.date)]
        else:
            raise ValidationError("Neither day has a deal.")
        for daily, origin in moves:
            text = f"Swapped in deal {daily.deal_id} from {origin}"
            audit_log.record(by=by, subject=daily, text=text)


def clear(*, game: str, day: date, by: Player) -> None:
    """Removes the day's deal, so that one is chosen automatically."""
    with _changing():
        if day == days.today():
            raise ValidationError("That would leave today without a deal.")
        if daily := _unfrozen(game, day):
            audit_log.record(by=by, subject=daily, text=f"Cleared, freeing deal {daily.deal_id}")
            schedule.vacate(daily)


def set_title(*, game: str, day: date, title: str, by: Player | None) -> None:
    with _changing():
        daily, old = _unfrozen(game, day), title_of(game, day)
        if title == old:
            return
        if daily:
            Daily.objects.filter(pk=daily.pk).update(title=title)
        elif title:
            WaitingTitle.objects.update_or_create(game=game, date=day, defaults={"title": title})
        else:
            WaitingTitle.objects.filter(game=game, date=day).delete()
        audit_log.record(
            by=by,
            subject=daily or f"{get_variant(game).name}, {day}",
            text=f"Titled “{title}”" + f" in place of “{old}”" * bool(old)
            if title
            else f"Removed the title “{old}”",
        )


@transaction.atomic
def set_void_reason(*, daily: Daily, reason: str, by: Player) -> None:
    """Voids the day. An empty reason makes it count again."""
    if Daily.objects.filter(pk=daily.pk).exclude(void_reason=reason).update(void_reason=reason):
        ranking.current().sync(daily.runs.all())
        text = f"Voided: {reason}" if reason else "Made to count again"
        audit_log.record(by=by, subject=daily, text=text)


@contextmanager
def _changing() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        raise ValidationError("That day or deal has just been taken. Try again.") from error


def _unfrozen(game: str, day: date) -> Daily | None:
    # Inserting a run waits for this lock, so nobody can start the day during the change.
    daily = Daily.objects.select_for_update().filter(game=game, date=day).first()
    if reason := why_frozen(game, day):
        raise ValidationError(reason)
    return daily


def _put(daily: Daily | None, game: str, day: date, deal_id: int) -> Daily:
    if daily is None:
        return schedule.create(game=game, day=day, deal_id=deal_id, is_pinned=True)
    daily.deal_id = deal_id
    _save_pinned(daily)
    return daily


def _save_pinned(*chosen: Daily) -> None:
    for daily in chosen:
        daily.is_pinned = True
        daily.save()
        schedule.hurry_medal_times(daily.date, daily.deal_id)
