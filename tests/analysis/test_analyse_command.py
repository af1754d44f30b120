from itertools import accumulate, count

from games import engine, solver
from tests.solver.commands import kabale
from tests.support.deals import KNOWN
from tests.support.games import line_to_a_mistake
from tests.support.positions import dealt, playout, shuffled

DECK, PROOF = KNOWN["australian"]
OPENING = dealt("australian", DECK)


def analyse(lines, *options):
    lines = [{"game": "australian", "deck": DECK} | line for line in lines]
    done, answers = kabale("analyse", *options, lines=lines)
    return done.returncode, answers


def test_analyse_names_the_first_losing_move_of_every_kind_of_line():
    at_random = [[str(move) for move, _ in playout(OPENING, seed, 60)] for seed in range(12)]
    mistaken = line_to_a_mistake(OPENING, PROOF)
    openings = (shuffled("australian", seed) for seed in count())
    hopeless = next(each for each in openings if solver.solve(each).verdict == "lost")
    status, (*answers, won, unplayed, undone, lost, illegal, no_undo) = analyse(
        [
            *({"moves": moves} for moves in at_random),
            {"moves": PROOF},
            {},
            {"moves": [*mistaken, "undo", mistaken[-1], "restart"]},
            {"deck": " ".join(hopeless.deck), "moves": ["s-w"]},
            {"moves": ["s-w", "w-s"]},
            {"moves": ["undo"]},
        ]
    )
    for moves, answer in zip(at_random, answers, strict=True):
        positions = list(accumulate(moves, engine.play, initial=OPENING))
        losses = (n for n, each in enumerate(positions) if solver.solve(each).verdict == "lost")
        lost_at = next(losses, None)
        assert answer["lost_at"] == lost_at
        if lost_at:
            kept = engine.play(positions[lost_at - 1], answer["better"])
            assert solver.solve(kept).verdict == "won"
    assert len({answer["lost_at"] for answer in answers}) > 3
    for answer in (won, unplayed):
        assert (answer["lost_at"], answer["better"], answer["verdict"]) == (None, None, "won")
    assert (undone["lost_at"], undone["verdict"]) == (len(mistaken), "won")
    assert [each["at"] for each in undone["mistakes"]] == [len(mistaken), len(mistaken) + 2]
    assert (lost["lost_at"], lost["better"], lost["verdict"]) == (0, None, "lost")
    assert illegal["error"].startswith("Move 2 is illegal")
    assert no_undo["error"].startswith("Move 1 is illegal")
    assert (status, won["game"], won["deck"]) == (1, "australian", DECK)


def test_analyse_names_no_move_that_it_has_not_proved():
    _, (answer,) = analyse([{"moves": ["s-w"] * 24}], "--seconds", "0.0001")
    assert (answer["lost_at"], answer["better"], answer["lost_by"]) == (None, None, 24)
    assert [stretch["verdict"] for stretch in answer["stretches"]] == ["unknown", "lost"]
