import pytest

from games.engine import is_won, play_line
from games.solver import solve
from games.solver.kernels import freecell
from tests.solver.exhaustive import is_winnable
from tests.solver.odd_variants import changed, shuffle_of
from tests.support.positions import dealt

MICROSOFT_11982 = (
    "AH AS 4H AC 2D 6S TS JS 3D 3H QS QC 8S 7H AD KS KD 6H 5S 4D 9H JH 9S 3C JC 5D "
    "5C 8C 9D TD KH 7C 6C 2C TH QH 6D TC 4S 7S JD 7D 8H 9C 2H QD 4C 5H KC 8D 2S 3S"
)
MISLEADING = (
    "8H JS AD 5C AC KD 3H 7S AH 8C 6D 7H 9D TD QS KH 8D AS TS TH 3S JC 6C 3D 2D 8S "
    "TC 5S 5H 5D 3C KS 2C 4S QH QC 9H 9C 6S 7C KC JD 4D 6H 4C 2H 4H 9S 7D QD JH 2S"
)
# Small enough to be searched without pruning, and each often won and often lost.
SMALL_VARIANTS = {
    "freecell": changed("freecell", suits="HS", columns=(6, 5, 5, 5, 5), cells=2),
    "one cell": changed("freecell", cells=1),
    "in suit": changed("freecell", suits="HS", columns=(7, 7, 6, 6), cells=2, build="suit"),
    "any suit": changed("freecell", suits="HS", columns=(9, 9, 8), cells=2, build="any"),
    "kings only": changed(
        "freecell", suits="HS", columns=(6, 5, 5, 5, 5), cells=3, empty_column="last_rank"
    ),
    "any length": changed(
        "freecell", suits="HS", columns=(6, 5, 5, 5, 5), cells=0, lift="sequence"
    ),
}


def test_microsoft_deal_11982_is_lost():
    assert solve(dealt("freecell", MICROSOFT_11982), 60).verdict == "lost"


def test_a_search_out_of_time_is_unknown():
    assert solve(dealt("freecell", MICROSOFT_11982), 0).verdict == "unknown"


def test_a_search_out_of_room_goes_on_until_its_time_is_up_and_claims_no_loss(monkeypatch):
    monkeypatch.setattr(freecell, "FIRST_ATTEMPTS", ())
    for room in ("SMALL_ROOM", "MIDDLE_ROOM", "MOST_ROOM"):
        monkeypatch.setattr(freecell, room, 2000)
    solution = solve(dealt("freecell", MICROSOFT_11982), 0.2)
    assert solution.verdict == "unknown"
    assert solution.cpu_ms >= 200


def test_a_deal_that_misleads_the_tuned_weights_is_won():
    assert solve(dealt("freecell", MISLEADING), 60).verdict == "won"


@pytest.mark.parametrize("name", SMALL_VARIANTS)
def test_other_rules_agree_with_an_unpruned_search(name):
    wins = confirmed_losses = 0
    for seed in range(30):
        position = shuffle_of(SMALL_VARIANTS[name], seed)
        solution = freecell.search(position, 60)
        if solution.verdict == "won":
            assert is_won(play_line(position, solution.moves))
            wins += 1
        else:
            assert solution.verdict == "lost"
            winnable = is_winnable(position, 300)
            assert not winnable
            confirmed_losses += winnable is False
    assert wins and confirmed_losses
