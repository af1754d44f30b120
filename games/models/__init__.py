from games.models.daily import Daily
from games.models.deal import Deal, ProvedDeal
from games.models.free_game import FreeGame
from games.models.hint import Hint
from games.models.run import Run

__all__ = ["Daily", "Deal", "FreeGame", "Hint", "ProvedDeal", "Run"]
