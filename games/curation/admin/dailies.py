"""The routes of the calendar's pages."""

from django.contrib import admin
from django.urls import URLPattern

from games.admin.pages import DeskAdmin, route
from games.curation.admin import calendar_page, day_page
from games.health import admin as health_admin
from games.models import Daily


@admin.register(Daily)
class DailyAdmin(DeskAdmin):
    def get_urls(self) -> list[URLPattern]:
        day = "on/<slug:game>/<slug:text>/"
        return [
            route("", calendar_page.show, "daily_changelist", "view_daily"),
            route("fill/", calendar_page.fill, "daily_fill", "change_daily"),
            route("test-mail/", health_admin.send_test_mail, "daily_test_mail", "view_health"),
            route("<int:pk>/change/", day_page.show_daily, "daily_change", "view_daily"),
            route(day, day_page.show, "daily_day", "view_daily"),
            route(f"{day}<slug:action>/", day_page.change, "daily_act", "change_daily"),
        ]
