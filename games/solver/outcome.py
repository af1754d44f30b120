"""What a search found."""

from dataclasses import dataclass
from typing import Literal

from games.engine import Move

Verdict = Literal["won", "lost", "unknown"]


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    states: int = 0
    cpu_ms: float = 0.0
