"""What the moderators' pages have in common."""

from typing import Any, ClassVar

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from games.admin.lists import ListAdmin
from games.admin.pages import admin_page


def require(request: HttpRequest, permission: str) -> None:
    if not request.user.has_perm(permission):
        raise PermissionDenied


class ModerationAdmin(ListAdmin):
    """A read-only list. All changes are made through rulings, and none through Django's forms."""

    view_permission: ClassVar[str]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(self.view_permission)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def find(self, request: HttpRequest, object_id: str) -> Any:
        require(request, self.view_permission)
        if (found := self.get_object(request, object_id)) is None:
            raise Http404
        return found

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        return admin_page(request, f"admin/moderation/{template}", **context)
