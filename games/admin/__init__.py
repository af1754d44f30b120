"""What the admin's pages share. Each feature has its own pages in its own `admin`."""

from django.contrib import admin

from accounts.roles import define_role
from games.admin import access, audit_log

__all__ = ["audit_log"]

admin.site.enable_nav_sidebar = False  # the tabs take its place
access.guard_every_page()

define_role("Curator", ["games.view_health", "games.view_deed"])
define_role("Moderator", ["games.view_deed"])
