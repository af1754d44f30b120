from games.admin.tags import register
from games.health.admin import health_panel

register.inclusion_tag("admin/games/desk/health.html", takes_context=True)(health_panel)
