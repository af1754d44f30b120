from ninja import Router

from games.api import analysis, dailies, free_play, hints, races, replays, reports

router = Router()
for part in (dailies, replays, analysis, races, free_play, hints, reports):
    router.add_router("", part.router)
