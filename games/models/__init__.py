from games.models import (  # noqa: F401
    analysis,
    calibration,
    challenge,
    copying,
    curating,
    deal_import,
    due,
    health,
    puzzle,
    reminder,
    report,
    site_details,
)
from games.models.daily import Daily
from games.models.deal import Deal, ProvedDeal
from games.models.duel import Duel
from games.models.free_game import FreeGame
from games.models.hint import Hint
from games.models.medal import MedalTimes
from games.models.race import Race
from games.models.run import Run
from games.models.sighting import Sighting

__all__ = [
    "Daily",
    "Deal",
    "Duel",
    "FreeGame",
    "Hint",
    "MedalTimes",
    "ProvedDeal",
    "Race",
    "Run",
    "Sighting",
]
