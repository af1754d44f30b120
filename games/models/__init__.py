from games.models.daily import Daily
from games.models.deal import Deal, ProvedDeal
from games.models.run import Run

__all__ = ["Daily", "Deal", "ProvedDeal", "Run"]
