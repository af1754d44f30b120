from games.engine import play
from games.solver import solve
from tests.support.positions import dealt

NEEDS_THE_BEAK = (
    "AC TD JS QS 6H 7D 7C 2H 3D KS TC 3H 7S JD 7H 3C QD 8S 5C 2S TH 6S 9C AS 9S 4D "
    "3S KC 6D QC 8C 9H 8D JC 2D 4S 4H 4C 5H QH KH AD 8H KD 6C 2C JH AH 5D TS 9D 5S"
)
LOST = (
    "6C TC 2D 4D 8S 3D AC KH 7H 5S 9D 3S JS 7S AS 4C QC 3H JH JD 6D 5D 2H 3C QD QS "
    "8H TH 7D 4H AD AH 9C 7C KC 5H 2C 8D 2S KS TS 8C 6H 9H 5C 4S TD JC 9S KD 6S QH"
)


def is_beak_ridden(position):
    """Whether a card lies on the beak, which is the deck's first card."""
    return any(0 in position.piles[name][:-1] for name in position.variant.tableau)


def test_a_deal_won_only_by_a_move_onto_the_beak_stays_won_along_its_line():
    position, ridden = dealt("penguin", NEEDS_THE_BEAK), [True]
    for move in solve(position).moves:
        position = play(position, move)
        assert solve(position).verdict == "won"
        ridden.append(is_beak_ridden(position))
    assert True in ridden[ridden.index(False) :]


def test_a_lost_deal_is_unknown_without_the_time_to_exhaust_it():
    position = dealt("penguin", LOST)
    assert solve(position).verdict == "lost"
    assert solve(position, seconds=0).verdict == "unknown"
