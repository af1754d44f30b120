"""Turns stored deals into the entries of an exported file."""

from array import array
from collections.abc import Iterator

from django.db.models import QuerySet

from accounts import batches
from accounts.models import Player
from games import engine
from games.common import audit_log, days
from games.curation import seen_deals
from games.dealfiles import WRITERS, Entry
from games.models import Deal
from games.models.deal import current_rules

_AT_A_TIME = 500


def proved_deals(game: str | None = None) -> QuerySet[Deal]:
    games = [game] if game else list(engine.all_variants())
    return Deal.objects.filter(game__in=games, verdict=Deal.Verdict.WON, proveddeal__stocked=None)


def entries(deals: QuerySet[Deal]) -> Iterator[Entry]:
    return map(_entry, _in_order(deals).iterator(chunk_size=2000))


def being_raced(deals: QuerySet[Deal]) -> int:
    """How many of the deals a race or a duel keeps secret, and so out of an export."""
    return deals.filter(pk__in=seen_deals.secret_deals()).count()


def export_for(*, player: Player, deals: QuerySet[Deal], form: str) -> str:
    return "".join(lines_for(player=player, deals=deals, form=form))


def lines_for(*, player: Player, deals: QuerySet[Deal], form: str) -> Iterator[str]:
    """Records that the player has seen the deals, and returns the file's lines."""
    # Only the ids are held, at 8 bytes each.
    ids = array("q", _in_order(deals).values_list("pk", flat=True).iterator())
    noted = 0

    def note_some(count: int) -> bool:
        nonlocal noted
        stored = Deal.objects.filter(pk__in=ids[noted : noted + count])
        seen_deals.note(player=player, deal_ids=stored.values_list("pk", flat=True))
        noted += count
        return noted < len(ids)

    batches.repeat(note_some, _AT_A_TIME)
    subject = f"{len(ids):,} deal{'s' * (len(ids) != 1)}"
    audit_log.record(by=player, subject=subject, text=f"Exported as {form.upper()}")
    parts = (ids[at : at + _AT_A_TIME] for at in range(0, len(ids), _AT_A_TIME))
    return WRITERS[form](
        entry for part in parts for entry in entries(Deal.objects.filter(pk__in=part))
    )


def _in_order(deals: QuerySet[Deal]) -> QuerySet[Deal]:
    """The deals in order of id, without those that races and duels keep secret.

    Those of earlier rules are left out too, as an import would read them under today's.
    """
    chosen = Deal.objects.filter(current_rules(), pk__in=deals.values("pk"))
    chosen = chosen.exclude(pk__in=seen_deals.secret_deals())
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
