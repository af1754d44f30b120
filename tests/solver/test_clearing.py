from games.solver import solve
from tests.support.positions import arranged


def line_of(position):
    return " ".join(map(str, solve(position).moves))


def test_king_and_ace_are_neighbours_in_tripeaks_but_not_in_golf():
    assert line_of(arranged("tripeaks", t1="AC", w="KD")) == "t1-w"
    assert solve(arranged("golf", t1="AC", w="KD")).verdict == "lost"
    assert line_of(arranged("golf", t1="QC", w="KD")) == "t1-w"


def test_a_playable_card_is_left_for_later_if_that_wins():
    position = arranged("golf", t1="5C", t2="4C 6C", w="4D", s="7D")
    assert line_of(position) == "s-w t2-w t1-w t2-w"


def test_a_buried_partner_needs_another_pass():
    piles = {"t1": "6C", "w": "7D 2D"}
    assert line_of(arranged("pyramid", redeals=1, **piles)) == "w-s s+t1"
    assert solve(arranged("pyramid", redeals=2, **piles)).verdict == "lost"


def test_stock_and_waste_pair_across_a_king_to_uncover_a_partner():
    position = arranged("pyramid", redeals=2, t1="6C", w="7D 2D", s="JD KD")
    assert line_of(position) == "s-f s+w t1+w"


def test_a_card_whose_only_partner_covers_it_is_lost_without_a_search():
    solution = solve(arranged("pyramid", t1="6C", t2="7C", s="2D"))
    assert (solution.verdict, solution.states) == ("lost", 0)
