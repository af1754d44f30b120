"""The rooms of races. A room has no name of its own, so a moderator can only close it."""

from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils import timezone

from games.admin.pages import actor
from games.common import audit_log
from games.models.race import Room, Seat
from games.moderation.admin.base import ModerationAdmin, require


@admin.register(Room)
class RoomAdmin(ModerationAdmin):
    title = "Rooms"
    when_empty = "No room is open."
    view_permission = "games.view_room"
    list_display = ["__str__", "game", "players"]
    search_fields = ["key"]
    search_help_text = "Player or link"
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return Room.objects.filter(expires_at__gt=timezone.now()).prefetch_related("seats__player")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Room], search_term: str
    ) -> tuple[QuerySet[Room], bool]:
        if not (text := search_term.strip()):
            return queryset, False
        seated = Seat.objects.filter(player__name__icontains=text).values("room")
        return queryset.filter(Q(key__in=text.split("/")) | Q(pk__in=seated)), False

    def players(self, room: Room) -> str:
        return ", ".join(seat.player.name for seat in room.seats.all())

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        room = self.find(request, object_id)
        if request.method != "POST":
            return self.page(request, "room.html", title=str(room), room=room)
        require(request, "games.change_room")
        with transaction.atomic():
            audit_log.record(by=actor(request), subject=room, text="Closed")
            room.delete()
        messages.success(request, "Closed.")
        return redirect("admin:games_room_changelist")
