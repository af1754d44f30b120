"""Makes the lines that one deal is measured with: a survey, independent wins and copies."""

from collections.abc import Iterator
from itertools import accumulate, islice
from random import Random
from typing import NamedTuple

from benchmarks.solvers.deals import shuffles
from games import engine, solver
from games.copies import independent
from games.copies.events import Event
from games.solver.grading import grade
from games.solver.par import shorten, tidy
from tests.support.disguises import disguised

Line = list[str]

COPIES = 6  # of the solver's line, and again of replays
# A copy with an ending of its own keeps this share of the moves up to the deciding one.
LEAST_KEPT, _MOST_KEPT = 0.7, 0.9
_SECONDS_A_WIN = 0.03


class Trial(NamedTuple):
    deck: list[str]
    proof: Line
    survey: list[list[Event]]
    honest: list[Line]
    solution_copies: list[Line]
    replay_copies: list[Line]  # each of the honest win with the same index


def trials(game: str, seed: str, wins: int) -> Iterator[Trial]:
    """One for each fresh deal that could be a daily."""
    chance = Random(f"{game} {seed}")
    for opening in shuffles(engine.get_variant(game), seed):
        solution = solver.solve(opening, 1)
        if solution.verdict != "won" or grade(opening, solution).too_easy:
            continue
        proof = list(map(str, shorten(opening, solution.moves)))
        honest = list(islice(independent.bot_wins(opening, seed, wins * _SECONDS_A_WIN), wins))
        yield Trial(
            list(opening.deck),
            proof,
            independent.survey(opening, proof),
            honest,
            _copies(opening, [proof] * COPIES, chance),
            _copies(opening, honest[:COPIES], chance),
        )


def kept_start(opening: engine.Position, line: Line, share: float) -> Line:
    positions = accumulate(line, engine.play, initial=opening)
    decided = next(n for n, at in enumerate(positions) if engine.finishing_moves(at) is not None)
    return line[: round(share * decided)]


def _copies(opening: engine.Position, originals: list[Line], chance: Random) -> list[Line]:
    """All are disguised, and every other one also has an ending of its own."""
    return [
        disguised(opening, _own_ending(opening, line, chance) if n % 2 else line, chance)
        for n, line in enumerate(originals)
    ]


def _own_ending(opening: engine.Position, line: Line, chance: Random) -> Line:
    kept = kept_start(opening, line, chance.uniform(LEAST_KEPT, _MOST_KEPT))
    position, rest = engine.play_line(opening, kept), map(engine.parse_move, line[len(kept) :])
    ending = tidy(position, independent.another_win(position, list(rest), chance))
    return kept + list(map(str, ending))
