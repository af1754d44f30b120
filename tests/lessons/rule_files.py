"""Valid rule files that nobody has written: the built-in ones, with fields changed at random."""

import json
import random

from games.engine import RuleFileError
from games.engine.catalogue import BUILT_IN_RULES, read_rule_file

YES_OR_NO = [False, True]
COMMON = {
    "suits": ["CDHS", "CDHS", "HS", "S", "DH", "CDS"],
    "copies": [1, 2, 4],
    "wrap": YES_OR_NO,
}
STOCK = {
    "to": ["waste", "columns"],
    "draw": [1, 2, 3, 7],
    "passes": [None, 1, 2, 3],
    "top_face_up": YES_OR_NO,
    "starts_waste": YES_OR_NO,
}
FIELDS = {
    "building": {
        "columns": [[1, 2, 3], [2] * 5, [4] * 7, [13] * 4, [7] * 7, [4] * 13, [6, 6], [9]],
        "face_up": [None, 1, 3],
        "build": ["suit", "alternate", "any"],
        "lift": [
            "group",
            "sequence",
            "suit_sequence",
            "sequence_by_space",
            "sequence_by_cells",
            "single",
        ],
        "empty_column": ["last_rank", "any"],
        "cells": [0, 1, 4, 8],
        "foundations": ["ace", "beak", "sequences"],
        "take_back": YES_OR_NO,
    },
    "clearing": {
        "rows": [[[0]], [[0, 2, 4]], [[1], [0, 2]], [[0, 2, 4], [1, 3], [2]], [[0], [0], [0]]],
        "depth": [1, 2, 4],
        "covered_face_down": YES_OR_NO,
        "play": ["pairs", "neighbours"],
    },
}


def changed_variants(folder, count, seed=0):
    chance, files = random.Random(seed), sorted(BUILT_IN_RULES.glob("*.json"))
    while count:
        rules = json.loads(chance.choice(files).read_text())
        choices = COMMON | FIELDS[rules["family"]] | STOCK
        stock = rules["stock"] or {name: values[0] for name, values in STOCK.items()}
        for name in chance.sample(sorted(choices), chance.randint(1, 4)):
            (stock if name in STOCK else rules)[name] = chance.choice(choices[name])
        # Whether there is a stock follows from the cards that are left over.
        for each in (stock, None):
            path = folder / f"changed-{count}.json"
            path.write_text(json.dumps(rules | {"stock": each}))
            try:
                variant = read_rule_file(path)
            except RuleFileError:
                continue
            count -= 1
            yield variant
            break
