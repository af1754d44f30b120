"""What the moderators' pages have in common."""

from typing import Any, ClassVar, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse

from accounts.models import Player


def moderator_of(request: HttpRequest) -> Player:
    return cast(Player, request.user)


def require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(permission):
        raise PermissionDenied


class ModerationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """A list to look through. Nothing is edited in a stock form: changes are rulings."""

    view_permission: ClassVar[str]
    title: ClassVar[str]
    lookups: ClassVar[set[str]] = set()
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50

    class Media:
        css = {"all": ["games/moderation.css"]}

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(self.view_permission)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: Any, request: Any = None) -> bool:
        """Django allows any column, so `?password__startswith=` would spell a hash out."""
        return lookup in self.lookups and "\0" not in value

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": self.title})

    def find(self, request: HttpRequest, object_id: str) -> Any:
        require(request, self.view_permission)
        if (found := self.get_object(request, object_id)) is None:
            raise Http404
        return found

    def page(self, request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
        common = self.admin_site.each_context(request) | {"opts": self.opts, "media": self.media}
        return TemplateResponse(request, f"admin/moderation/{template}", common | context)
