"""Approves and rejects deals, and marks those that have a public number."""

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import Player
from games.common import audit_log
from games.dailies import schedule
from games.models import Daily, Deal, ProvedDeal


@transaction.atomic
def approve(*, deal: Deal, by: Player | None) -> None:
    """Makes the deal the first of its grade to be scheduled. It undoes a rejection."""
    if deal.verdict != Deal.Verdict.WON:
        raise ValidationError(f"{deal} has not been proved winnable.")
    others = Deal.objects.filter(pk=deal.pk).exclude(review=Deal.Review.APPROVED)
    if others.update(review=Deal.Review.APPROVED, review_note=""):
        audit_log.record(by=by, subject=deal, text="Approved")


@transaction.atomic
def reject(*, deal: Deal, note: str, by: Player | None, refill: bool = True) -> Daily | None:
    """Takes the deal out of use. Returns its day if that is frozen, and so keeps the deal."""
    Deal.objects.filter(pk=deal.pk).update(review=Deal.Review.REJECTED, review_note=note)
    daily = Daily.objects.filter(deal_id=deal.pk).first()
    frozen = schedule.release(deal.pk, refill=refill)
    taken_off = ""
    if daily and not frozen:
        taken_off = f" and taken off {daily.date}"
        audit_log.record(by=by, subject=daily, text=f"Lost deal {deal.pk}, which was rejected")
    audit_log.record(by=by, subject=deal, text=f"Rejected{taken_off}: {note}")
    return frozen


@transaction.atomic
def give_number(*, deal: Deal, number: int) -> bool:
    """Stores the deal's Microsoft number, which makes it public. False if its day is frozen."""
    day = Daily.objects.filter(deal_id=deal.pk).values_list("date", flat=True).first()
    if schedule.release(deal.pk):
        return False
    Deal.objects.filter(pk=deal.pk).update(number=number)
    ProvedDeal.objects.filter(pk=deal.pk).update(is_public=True)
    if day:
        text = f"Taken off {day}, since anyone can play it as Microsoft deal {number}"
        audit_log.record(by=None, subject=deal, text=text)
    return True
