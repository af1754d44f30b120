"""Puts together a variant's first lesson, from the steps that its rules have room for."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from games.engine import Building, Position, Variant
from games.lessons import building, clearing, common
from games.lessons.endgames import Endgames
from games.lessons.layout import UnfitError
from games.lessons.remains import Remains
from games.lessons.steps import Step

Draft = Callable[[], Step]


def first_lesson(variant: Variant) -> list[Step]:
    """The steps, with their texts in the active language."""
    drafts: list[Draft]
    if isinstance(variant, Building):
        cards = Endgames(variant)
        rules = [building.goal, building.build, building.turn_up, building.lift, building.cell]
        rules += [building.beak, building.wrap, building.gap, building.stock, building.redeal]
        drafts, endings = [partial(rule, cards) for rule in rules], [*building.endings(cards)]
    else:
        remains = Remains(variant)
        order = [clearing.goal, clearing.courts, clearing.king, clearing.cover]
        order += [clearing.stock, clearing.redeal]
        drafts, endings = [partial(rule, remains) for rule in order], [*clearing.endings(remains)]
    return [*_that_fit(drafts), *_closing(endings)]


def _that_fit(drafts: Iterable[Draft]) -> list[Step]:
    steps = []
    for draft in drafts:
        with suppress(UnfitError):
            steps.append(draft())
    return steps


def _closing(endings: Iterable[Callable[[], Position]]) -> list[Step]:
    """Undoing and winning, in the first of these positions that can be won."""
    for ending in endings:
        with suppress(UnfitError):
            win = common.win(ending())
            return [*_that_fit([partial(common.undo, win.position)]), win]
    return []
