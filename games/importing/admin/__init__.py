from accounts.roles import define_role
from games.importing.admin import exporting, pages

__all__ = ["exporting", "pages"]

define_role("Curator", ["games.add_dealimport", "games.view_dealimport", "games.export_deals"])
