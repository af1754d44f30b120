from ninja import Router

from leaderboards.api import boards, leagues, profile

router = Router()
for part in (boards, leagues, profile):
    router.add_router("", part.router)
