"""The solver proves everything that the strategy courses claim."""

import re

import pytest

from games.engine import get_variant, play, play_line
from games.lessons.courses import course_of
from games.lessons.ideas import COURSES
from games.tactics.judging import verdicts
from tests.lessons.soundness import check_position

EVERY_IDEA = [(game, number) for game, ideas in COURSES.items() for number in range(len(ideas))]


@pytest.fixture(params=EVERY_IDEA, ids=str)
def exercise(request):
    game, number = request.param
    return course_of(get_variant(game))[number]


def test_the_idea_wins_the_trap_loses_and_every_other_move_is_judged_rightly(exercise):
    position, idea = exercise.position, exercise.idea
    proved = {str(move): each.verdict for move, each in verdicts(position, 60).items()}
    assert (proved[idea.best], proved[idea.tempting]) == ("won", "lost")
    assert set(exercise.losses) == {move for move, verdict in proved.items() if verdict == "lost"}
    for move, loss in exercise.losses.items():
        check_position(play_line(play(position, move), loss.line))
        assert loss.text


def test_nothing_that_the_answer_depends_on_is_hidden(exercise):
    position = exercise.position
    check_position(position)
    hidden = {position.deck[at] for at in position.face_down}
    assert len(hidden) <= 1
    assert hidden <= set(re.findall(r"\[(..)\]", str(exercise.idea.text)))
    assert len(position.piles.get("w", ())) <= 3
