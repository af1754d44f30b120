import pytest

from games.bots.medal_times import medal_times
from games.bots.ordinary import LEAST_FAIR_PERCENT, percent_won
from games.bots.playing import play
from games.bots.strengths import ORDINARY
from tests.support.deals import KNOWN
from tests.support.positions import dealt, shuffled

HOUR_MS = 3_600_000


@pytest.mark.parametrize("game", ["penguin", "klondike", "spider", "tripeaks"])
def test_the_ordinary_bot_mostly_earns_bronze_and_seldom_gold(game):
    deck, proof = KNOWN[game]
    opening = dealt(game, deck)
    times = medal_times(opening, proof)
    assert 20_000 < times.gold < times.silver < times.bronze < HOUR_MS
    assert all(ms % 1000 == 0 for ms in times)

    games = [play(opening, ORDINARY, seed) for seed in range(20)]
    wins = [each.ms for each in games if each.is_won]
    assert sum(ms <= times.bronze for ms in wins) > 10
    assert sum(ms <= times.gold for ms in wins) < 5


def test_a_deal_always_gets_the_same_times():
    deck, proof = KNOWN["freecell"]
    first = medal_times(dealt("freecell", deck), proof)
    percent_won(dealt("golf", KNOWN["golf"][0]))  # only the latest deal's games are kept
    assert medal_times(dealt("freecell", deck), proof) == first


def test_a_deal_that_the_bot_never_wins_gets_longer_times_than_an_easy_one():
    deck, proof = KNOWN["russian"]
    easy, lost = dealt("russian", deck), shuffled("russian", 0)
    assert not play(lost, ORDINARY, 0).is_won
    times = medal_times(lost, proof)
    assert percent_won(lost) == 0 < LEAST_FAIR_PERCENT < percent_won(easy)
    assert medal_times(easy, proof).gold < times.gold < times.silver < times.bronze < HOUR_MS
