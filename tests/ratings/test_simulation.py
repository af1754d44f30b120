import pytest

from benchmarks.ratings import Site


@pytest.mark.parametrize("crowd", [1, 200])
def test_thirty_duels_put_players_in_the_order_of_their_strength(crowd):
    figures = Site(seed=1, crowd=crowd).play(30)
    assert figures.rank_correlation >= 0.9


def test_weak_newcomers_who_meet_only_each_other_do_not_inflate_the_scale():
    figures = Site(seed=1, crowd=200, mean=1300).play(60, turnover=0.03)
    assert abs(figures.bias) < 40
