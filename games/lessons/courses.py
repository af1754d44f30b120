"""Works out what follows each move in a course's positions."""

from dataclasses import dataclass
from typing import NamedTuple

from games import reasons
from games.engine import Building, Position, Variant, parse_move, play
from games.lessons.ideas import COURSES, Idea
from games.lessons.layout import lay
from games.tactics.choices import choices
from games.tactics.refuting import refute

# With an ace as the beak, the ranks run as in any other game.
_BEAK = "AH"


class Loss(NamedTuple):
    """The best try after a losing move, and why it fails."""

    line: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Exercise:
    """A legal move that is neither `best` nor in `losses` keeps the win, and gets nowhere."""

    idea: Idea
    position: Position
    losses: dict[str, Loss]


def course_of(variant: Variant) -> list[Exercise]:
    """The exercises, with their texts in the active language. Most variants have none."""
    return [_exercise(variant, idea) for idea in COURSES.get(variant.slug, ())]


def _exercise(variant: Variant, idea: Idea) -> Exercise:
    has_beak = isinstance(variant, Building) and variant.foundations == "beak"
    piles = {name: cards.split() for name, cards in idea.piles.items()}
    position = lay(variant, piles, beak=_BEAK if has_beak else "")
    losses = {}
    for choice in choices(position):
        is_tempting = parse_move(idea.tempting) in choice.moves
        for move in choice.moves:
            after = play(position, move)
            if refutation := refute(after):
                why = reasons.sentence(reasons.of_refutation(after, refutation), position.deck)
                text = str(idea.why_not) if is_tempting else why
                losses[str(move)] = Loss(tuple(map(str, refutation.line)), text)
    return Exercise(idea, position, losses)
