"""Import and export of deals."""

from accounts.roles import define_role
from games.admin.imports import batches, exporting

__all__ = ["batches", "exporting"]

define_role("Curator", ["games.add_dealimport", "games.view_dealimport", "games.export_deals"])
