"""Medal times of a test's own choosing."""

from games.models import MedalTimes

GOLD, SILVER, BRONZE = 60_000, 90_000, 150_000


def set_times(*dailies):
    for daily in dailies:
        MedalTimes.objects.get_or_create(deal=daily.deal, gold=GOLD, silver=SILVER, bronze=BRONZE)
    return dailies[0]
