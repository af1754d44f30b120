"""How well each strength plays, apart from its speed."""

from typing import NamedTuple


class Skill(NamedTuple):
    width: int  # how many positions it keeps in mind when it looks ahead
    widest: int  # the same, when it has been stuck for long
    patience: int  # how many moves it looks past one that improves nothing
    noise: int  # the most that it misjudges a position by; a card sent home is worth about 10
    slips: float  # the share of its moves before which it makes a wrong one, and takes that back
    blindness: float  # how often it plays into a dead end that it could have seen
    tries: int  # how often it thinks again, with nothing new seen, before it gives up


SKILLS = {
    1: Skill(1, 12, 2, 24, 0.06, 0.6, 8),
    2: Skill(2, 24, 2, 20, 0.05, 0.5, 10),
    3: Skill(2, 48, 3, 16, 0.04, 0.4, 12),
    4: Skill(3, 96, 3, 13, 0.03, 0.3, 14),
    5: Skill(4, 128, 3, 11, 0.024, 0.22, 15),
    6: Skill(6, 160, 4, 9, 0.018, 0.15, 16),
    7: Skill(8, 200, 4, 8, 0.013, 0.1, 17),
    8: Skill(12, 256, 4, 7, 0.008, 0.05, 18),
}
