"""Holds the waiting nodes of a search in a queue for each stage, cheapest first."""

import numpy as np
from numpy.typing import NDArray

from games.solver.board.playing import wide
from games.solver.general.tree import Nodes
from games.solver.jit import helper

# A stage's row has its first node of each cost, and each node names the next.
Queues = NDArray[np.int32]

STAGES = COSTS = 1024
# Three more rows: each stage's count of nodes, each stage's least cost, and the turn.
_COUNTS, _LEAST, _TURN = range(STAGES, STAGES + 3)
_STAGE, _STAGES_USED = range(2)


def new_queues() -> Queues:
    return np.zeros((_TURN + 1, COSTS), np.int32)


@helper
def put(queues: Queues, nodes: Nodes, at: int, cost: int) -> None:
    stage, cost = nodes[at].stage, min(cost, COSTS - 1)
    nodes[at].next, queues[stage, cost] = queues[stage, cost], at
    queues[_LEAST, stage] = min(queues[_LEAST, stage], cost) if queues[_COUNTS, stage] else cost
    queues[_COUNTS, stage] += 1
    queues[_TURN, _STAGES_USED] = max(queues[_TURN, _STAGES_USED], stage + 1)


@helper
def take(queues: Queues, nodes: Nodes) -> int:
    """The cheapest node of the next stage that has one, or -1."""
    stage, stages = wide(queues[_TURN, _STAGE]), queues[_TURN, _STAGES_USED]
    for _ in range(stages):
        stage = stage + 1 if stage + 1 < stages else 0
        if queues[_COUNTS, stage]:
            cost = wide(queues[_LEAST, stage])
            while queues[stage, cost] == 0:
                cost += 1
            at = wide(queues[stage, cost])
            queues[stage, cost], queues[_LEAST, stage] = nodes[at].next, cost
            queues[_COUNTS, stage] -= 1
            queues[_TURN, _STAGE] = stage
            return at
    return -1
