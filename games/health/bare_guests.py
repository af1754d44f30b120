"""Quickly deletes guests who have nothing but unfinished runs, as most abandoned guests have.

Django's own deletion queries every table while it holds the write lock. In the low-priority worker
that takes long enough to delay players' moves. This queries the tables beforehand.
"""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete

from accounts.models import Player
from games.models import Run


def among(guests: QuerySet[Player]) -> QuerySet[Player]:
    theirs = Run.objects.filter(player=OuterRef("pk"))
    of_note = theirs.filter(~Q(status=Run.Status.PLAYING) | ~_is_unreferenced(Run))
    return guests.filter(_is_unreferenced(Player, except_by=Run), ~Exists(of_note))


def delete(guests: QuerySet[Player]) -> None:
    """Deletes without signals. If a new row refers to one of the guests, the database refuses."""
    ids = list(guests.values_list("pk", flat=True))
    for rows in (Run.objects.filter(player__in=ids), Player.objects.filter(pk__in=ids)):
        rows._raw_delete(rows.db)  # noqa: SLF001


def _is_unreferenced(model: type[Model], except_by: type[Model] | None = None) -> Q:
    relations: Iterable[Any] = get_candidate_relations_to_delete(model._meta)
    referrers = (
        each.related_model._base_manager.filter(**{each.field.name: OuterRef("pk")})
        for each in relations
        if each.related_model is not except_by
    )
    return Q(*(~Exists(rows) for rows in referrers))
