from games.admin.tags import register
from games.health.admin import desk_health

register.inclusion_tag("admin/games/desk/health.html", takes_context=True)(desk_health)
