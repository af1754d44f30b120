"""Stored deals as the entries of a file."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games import engine
from games.dealfiles import WRITERS, Entry
from games.models import Deal
from games.services import days, journal, sightings


def proved_deals(game: str | None = None) -> QuerySet[Deal]:
    games = [game] if game else list(engine.variants())
    return Deal.objects.filter(game__in=games, verdict=Deal.Verdict.WON)


def entries(deals: QuerySet[Deal]) -> Iterator[Entry]:
    return map(_entry, _in_order(deals).iterator(chunk_size=2000))


def export_for(*, player: Player, deals: QuerySet[Deal], form: str) -> str:
    """The file's text. Whoever takes it has seen its deals."""
    found = list(_in_order(deals))
    with transaction.atomic():
        sightings.note(player=player, deal_ids=[deal.pk for deal in found])
        subject = f"{len(found):,} deal{'s' * (len(found) != 1)}"
        journal.record(by=player, subject=subject, text=f"Exported as {form.upper()}")
    return "".join(WRITERS[form](map(_entry, found)))


def _in_order(deals: QuerySet[Deal]) -> QuerySet[Deal]:
    chosen = Deal.objects.filter(pk__in=deals.values("pk"))
    return chosen.select_related("proveddeal__daily").defer("proveddeal__proof").order_by("pk")


def _entry(deal: Deal) -> Entry:
    proved = deal.proved
    daily = getattr(proved, "daily", None)
    return Entry(
        game=deal.game,
        deck=tuple(deal.deck.split()),
        date=daily.date if daily else None,
        title=daily.title if daily else "",
        note=deal.note,
        review=deal.review,
        public=proved.is_public or proved.is_raced if proved else None,
        played=bool(daily and daily.date <= days.today()),
        number=deal.number,
    )
