import pytest

from benchmarks.ratings import Site


@pytest.mark.parametrize("crowd", [1, 200])
def test_thirty_duels_put_players_in_the_order_of_their_strength(crowd):
    figures = Site(seed=1, crowd=crowd).play(30)
    assert figures.rank_correlation >= 0.9


@pytest.mark.parametrize("crowd", [1, 200])
def test_the_scale_holds_among_weak_newcomers_who_meet_recordings_or_each_other(crowd):
    site = Site(seed=1, crowd=crowd, mean=1300)
    early, late = (site.play(rounds, turnover=0.03).bias for rounds in (20, 50))
    # With no bot to check their first duels, the whole scale would be 200 too high.
    assert abs(late) < 80 and abs(late - early) < 40
