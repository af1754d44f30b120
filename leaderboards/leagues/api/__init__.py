from accounts.security import Router
from leaderboards.leagues.api import leagues, members, seasons

router = Router()
for part in (leagues, members, seasons):
    router.add_router("", part.router)
