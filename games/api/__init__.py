from ninja import Router

from games.api import dailies, free_play, hints

router = Router()
for part in (dailies, free_play, hints):
    router.add_router("", part.router)
