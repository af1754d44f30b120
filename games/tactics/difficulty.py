"""Says how hard a puzzle looks. It is a model, which players' tries then correct."""

import math
from collections.abc import Mapping, Sequence

from games.engine.guess import score
from games.tactics.choices import Choice
from games.tactics.refuting import MOST_LAYOUTS, Refutation

_EASIEST, _HARDEST = 800, 2200
_FOR_EFFORT, _FOR_A_TRAP = 190, 200


def rating(options: Sequence[Choice], losses: Mapping[str, Refutation | None]) -> int:
    """Grows with the work of refuting the wrong moves, and if the best-looking move is one."""
    wrong = [each for each in options if str(each.moves[0]) in losses]
    right = [each for each in options if str(each.moves[0]) not in losses]
    proofs = [losses[str(each.moves[0])] for each in wrong]
    efforts = [proof.effort if proof else 2 * MOST_LAYOUTS for proof in proofs]
    effort = sum(efforts) / len(right)
    is_trap = bool(wrong) and _best_look(wrong) > _best_look(right)
    points = _FOR_EFFORT * math.sqrt(max(0, effort - 2)) + _FOR_A_TRAP * is_trap
    return min(_HARDEST, _EASIEST + round(points))


def _best_look(options: Sequence[Choice]) -> int:
    return max(score(each.after) for each in options)
