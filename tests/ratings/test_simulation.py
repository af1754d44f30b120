import pytest

from benchmarks.ratings import Site


@pytest.mark.parametrize("crowd", [1, 200])
def test_thirty_duels_put_players_in_the_order_of_their_strength(crowd):
    figures = Site(seed=1, crowd=crowd).play(30)
    assert figures.rank_correlation >= 0.9


def test_weak_newcomers_who_meet_only_each_other_do_not_inflate_the_scale():
    site = Site(seed=1, crowd=200, mean=1300)
    early, late = (site.play(rounds, turnover=0.03).bias for rounds in (20, 50))
    # With no bot to check their first duels, the whole scale would be 200 too high.
    assert abs(late) < 80 and abs(late - early) < 30
