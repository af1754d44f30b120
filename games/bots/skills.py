"""How well each strength plays, apart from its speed."""

from typing import NamedTuple

from games.engine import Building, Clearing, Variant


class Skill(NamedTuple):
    width: int  # how many positions it keeps in mind when it looks ahead
    widest: int  # the same, when it has been stuck for long
    patience: int  # how many moves it looks past one that improves nothing
    noise: int  # the most that it misjudges a position by; a move is worth 6
    slips: float  # the share of its choices at which it makes a wrong move, and takes that back
    blindness: float  # how apt it is to play into a dead end that it could have seen
    stamina: int  # how many positions it weighs in search of a way out, before it gives up


_SKILLS = {
    1: Skill(1, 12, 3, 24, 0.06, 0.7, 1_500),
    2: Skill(2, 24, 3, 20, 0.05, 0.6, 4_000),
    3: Skill(2, 48, 3, 16, 0.04, 0.5, 10_000),
    4: Skill(3, 96, 4, 13, 0.03, 0.4, 25_000),
    5: Skill(4, 128, 4, 11, 0.024, 0.3, 35_000),
    6: Skill(6, 160, 4, 9, 0.018, 0.2, 50_000),
    7: Skill(8, 200, 5, 8, 0.013, 0.12, 70_000),
    8: Skill(12, 256, 5, 7, 0.008, 0.05, 90_000),
}


def skill(variant: Variant, strength: int) -> Skill:
    usual = _SKILLS[strength]
    if isinstance(variant, Clearing):  # its positions are few cards, and quickly weighed
        return usual._replace(widest=3 * usual.widest, stamina=2 * usual.stamina)
    if not is_spider(variant):
        return usual
    # Each suit makes Spider so much harder that its players must look further to win at all.
    more = len(variant.suits) - 1
    return usual._replace(
        width=usual.width + more * (strength + 1),
        widest=12 * (strength + 1 + more),
        blindness=usual.blindness / (1 + more),
        stamina=usual.stamina + 12_000 * more,
    )


def is_spider(variant: Variant) -> bool:
    return isinstance(variant, Building) and variant.foundations == "sequences"
