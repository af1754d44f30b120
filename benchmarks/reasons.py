"""Counts the kinds of reason that hints give, and the share of losing moves that are explained.

The players are the weakest bots, which see only the cards that a person would.
"""

import argparse
import os
import random
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

import django

from games import engine, reasons, solver
from games.analysis.analyser import Analyser
from games.analysis.tree import GameTree
from games.bots import playing
from games.solver.par import shorten

# These say what the move does, and nothing of what it is for.
BLAND = {"on_the_way", "builds", "uncovers", "goes_home", "from_waste", "loosens", "thins_stock"}
BLAND |= {"loosens_face_down", "clears_place", "uncovers_for_later", "frees_cell"}
# These say that the win goes to the stock although a card could be played, but not why.
WAITING = {"waits", "passes_by", "keeps", "pair_waits", "no_gain", "no_gain_face_down"}
PROOFS = {
    "lands_in_knot",
    "leaves_knot",
    "no_partner",
    "stranded",
    "no_move",
    "last_cell",
    "dead_end",
}
_SECONDS = 0.3
_POSITIONS_A_GAME = 12


class Case(NamedTuple):
    position: engine.Position
    move: engine.Move
    reason: reasons.Reason | None


def win_from(position: engine.Position) -> tuple[engine.Move, ...]:
    moves = solver.solve(position, _SECONDS).moves
    return shorten(position, moves) if moves else ()


def winnable_deals(
    variant: engine.Variant,
) -> Iterator[tuple[engine.Position, Sequence[engine.Move]]]:
    for seed in count():
        deck = tuple(random.Random(seed).sample(variant.pack, len(variant.pack)))
        if win := win_from(opening := engine.deal(variant, deck)):
            yield opening, win


def along(opening: engine.Position, win: Sequence[engine.Move]) -> Iterator[Case]:
    history = engine.History(opening)
    for n, move in enumerate(win):
        if engine.finishing_moves(history.position) is not None:
            return
        yield Case(history.position, move, reasons.of_move(history.position, win[n:], history.seen))
        history.step(str(move))


def from_players(opening: engine.Position, steps: Sequence[str]) -> Iterator[Case]:
    history = engine.History(opening)
    for n, step in enumerate(steps):
        if n % (len(steps) // _POSITIONS_A_GAME + 1) == 0 and (win := win_from(history.position)):
            yield Case(
                history.position, win[0], reasons.of_move(history.position, win, history.seen)
            )
        history.step(step)


def mistakes(opening: engine.Position, steps: Sequence[str]) -> Iterator[Case]:
    from games.replays.analysis_worker import EFFORT, explained_mistakes  # needs Django set up

    tree = GameTree(opening, steps)
    analyser = Analyser(tree, replace(EFFORT, total_seconds=5), proof=[])
    for _ in analyser.work():
        pass
    for mistake in explained_mistakes(analyser)[: EFFORT.luck_trials]:
        why = mistake["why"] and reasons.Reason(**mistake["why"])
        position = tree.positions[tree.visits[mistake["step"] - 1]]
        yield Case(position, engine.parse_move(mistake["move"]), why)


def shares(cases: Sequence[Case], *kinds: Set[str | None]) -> list[str]:
    codes = [case.reason and case.reason.code for case in cases]
    counts = (sum(code in kind for code in codes) for kind in kinds)
    return [str(len(cases)), *(f"{count / max(1, len(cases)):.0%}" for count in counts)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(engine.variants()))
    parser.add_argument("--deals", type=int, default=30, help="a third of it with two packs")
    parser.add_argument("--codes", action="store_true", help="also count each kind of reason")
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    print("Variant | Hints on a line | Plain | Wait | Hints to players | Plain | Wait", end=" | ")
    print("Mistakes | Proof | Luck | Unexplained")
    for game in options.games:
        lines: list[Case] = []
        hints: list[Case] = []
        lost: list[Case] = []
        variant = engine.get_variant(game)
        deals = options.deals // (1 if variant.copies == 1 else 3)
        for opening, win in islice(winnable_deals(variant), deals):
            steps = [step.text for step in playing.play_untimed(opening, 1, 0).steps]
            lines += along(opening, win)
            hints += from_players(opening, steps)
            lost += mistakes(opening, steps)
        row = [*shares(lines, BLAND, WAITING), *shares(hints, BLAND, WAITING)]
        print(game, *row, *shares(lost, PROOFS, {"luck"}, {None}), sep=" | ", flush=True)
        for cases in (lines, hints, lost) if options.codes else ():
            print("   ", Counter(case.reason and case.reason.code for case in cases).most_common())


if __name__ == "__main__":
    main()
