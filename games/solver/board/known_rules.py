"""Lists the rules that the compiled board plays, so that it never ignores a new one."""

from games.engine import Variant
from games.solver.accepting import ANY, ANY_WASTE, Accepted, Stocks, refused

_RULES: Accepted = {
    "family": ["building", "clearing"],
    "suits": ANY,
    "copies": ANY,
    "wrap": ANY,
    "stock": Stocks({**ANY_WASTE, "to": ["waste", "columns"]}, optional=True),
    "columns": ANY,
    "face_up": ANY,
    "face_down": ANY,
    "build": ["suit", "alternate", "any"],
    "lift": [
        *("single", "group", "suit_sequence"),
        *("sequence", "sequence_by_space", "sequence_by_cells"),
    ],
    "empty_column": ["last_rank", "any"],
    "cells": ANY,
    "filled_cells": ANY,
    "foundations": ["ace", "beak", "sequences"],
    "take_back": ANY,
    "rows": ANY,
    "depth": ANY,
    "covered_face_down": ANY,
    "play": ["pairs", "neighbours"],
}


class UnknownRuleError(NotImplementedError):
    """The engine has a rule that the compiled board does not."""


def check_known(variant: Variant) -> None:
    if unknown := refused(variant, _RULES):
        raise UnknownRuleError(
            f'the solver cannot play the "{unknown[0]}" of {variant.slug}; '
            "add the rule to games/solver/board"
        )
