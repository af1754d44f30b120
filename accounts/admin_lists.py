"""Keeps the admin's lists quick on a large site, where Django would count and sort every row."""

from typing import Any, ClassVar, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.views.main import ORDER_VAR, ChangeList
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

# Rows are counted so far beyond the start of the page on show.
COUNTED_AHEAD = 500
# A column without an index sorts so many of the newest rows that fit the filters.
MOST_SORTED = 5000
MOST_CHOSEN = 500
_LAST_PAGE = 10**9

Row = TypeVar("Row")


class _Rows(ChangeList):
    model_admin: "BoundedAdmin"
    # Whether there are more rows than `result_count`.
    has_more = False

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        ordering: list[Any] = super().get_ordering(request, queryset)
        if self._is_indexed(first := ordering[0]):
            # Ties go the same way, so that the index has the whole order.
            return [first, "-pk" if first.startswith("-") else "pk"]
        return ordering

    def get_results(self, request: HttpRequest) -> None:
        """Finds the ids first, so that only the page's own rows are joined and read whole."""
        in_order, size = self._ids(request), self.list_per_page
        start = 0 if self.show_all else (min(self.page_num, _LAST_PAGE) - 1) * size
        ids = list(in_order[start : start + COUNTED_AHEAD + 1]) if start > 0 else []
        if not ids:
            start, self.page_num, ids = 0, 1, list(in_order[: COUNTED_AHEAD + 1])
        self.has_more = len(ids) > COUNTED_AHEAD
        self.result_count = start + min(len(ids), COUNTED_AHEAD)
        self.paginator = Paginator(range(self.result_count), size)
        self.multi_page = self.result_count > size
        self.can_show_all = self.result_count <= self.list_max_show_all
        self.show_admin_actions, self.show_full_result_count = True, False
        # Django's search box shows a count unless the two are equal, and would not say “more than”.
        self.full_result_count = self.result_count if self.has_more else None
        shown = ids if self.show_all and self.can_show_all else ids[:size]
        rows = self.root_queryset.filter(pk__in=shown).order_by(*self.queryset.query.order_by)
        self.result_list = rows if rows.query.select_related else self.apply_select_related(rows)

    def _ids(self, request: HttpRequest) -> QuerySet[Any, Any]:
        ids: QuerySet[Any, Any] = self.queryset.prefetch_related(None).values_list("pk", flat=True)
        is_long_sort = self.params.get(ORDER_VAR) and not self._is_indexed(ids.query.order_by[0])
        if is_long_sort and (earlier := list(ids.order_by("-pk")[MOST_SORTED : MOST_SORTED + 1])):
            messages.info(request, f"Sorted among the latest {MOST_SORTED:,} that fit the filters.")
            return ids.filter(pk__gt=earlier[0])
        return ids

    def _is_indexed(self, key: object) -> bool:
        return isinstance(key, str) and key.lstrip("-") in self.model_admin.indexed_sorts


class BoundedAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    # The columns by which all rows can be sorted.
    indexed_sorts: ClassVar[set[str]] = set()
    show_facets = admin.ShowFacets.NEVER

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _Rows


def few(chosen: QuerySet[Any, Row], what: str) -> list[Row]:
    """The rows for an action. “Select all” can choose a million."""
    rows = list(chosen[: MOST_CHOSEN + 1])
    if len(rows) > MOST_CHOSEN:
        raise ValidationError(f"Choose at most {MOST_CHOSEN} {what} at a time.")
    return rows
