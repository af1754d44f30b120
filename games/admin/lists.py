"""The base of the admin's lists, with drop-down filters and rows that fit a phone."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from django.conf import settings
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.admin_lists import BoundedAdmin
from games.admin.pages import DeskAdmin
from games.engine import variants


class ListAdmin(BoundedAdmin, DeskAdmin):
    title: ClassVar[str]
    when_empty: ClassVar[str] = "Nothing is here yet."
    # The query parameters that are allowed besides the filters.
    lookups: ClassVar[set[str]] = set()
    change_list_template = "admin/games/desk/list.html"
    empty_value_display = ""
    list_per_page = 50

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.title})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would allow any column, and `?deck__startswith=` would reveal a deal's cards."""
        filters = {getattr(each, "parameter_name", None) for each in self.list_filter}
        return lookup in filters or (lookup in self.lookups and "\0" not in value)

    def get_action_choices(self, request: HttpRequest, default_choices: Any = None) -> Any:
        return super().get_action_choices(request, [("", "Choose an action")])


def choice_filter(
    name: str,
    label: str,
    choices: Mapping[str, tuple[str, Q]],
    is_offered: Callable[[str], bool] = lambda value: True,
) -> type[admin.SimpleListFilter]:
    class ChoiceFilter(admin.SimpleListFilter):
        title = label
        parameter_name = name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(value, text) for value, (text, _) in choices.items() if is_offered(value)]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            if not (value := self.value()):
                return queryset
            return queryset.filter(choices[value][1]) if value in choices else queryset.none()

    return ChoiceFilter


def variant_filter(*fields: str) -> type[admin.SimpleListFilter]:
    """A filter that lists the enabled variants. A disabled one still works in the address."""
    choices = {
        slug: (variant.name, Q(*((field, slug) for field in fields), _connector=Q.OR))
        for slug, variant in variants().items()
    }
    return choice_filter("game", "variant", choices, lambda slug: slug in settings.GAMES)


def equal(field: str, choices: Mapping[Any, Any]) -> dict[str, tuple[str, Q]]:
    return {str(key or "none"): (str(text), Q(**{field: key})) for key, text in choices.items()}


GRADES = {1: "Very easy", 2: "Easy", 3: "Medium", 4: "Hard", 5: "Very hard"}
