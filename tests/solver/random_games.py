"""Random rule files, and positions of them that are small enough to try every line."""

import json
from dataclasses import replace
from itertools import pairwise
from random import Random

from games.engine import RuleFileError, deal, legal_moves, play
from games.engine.cards import KING, RANKS, rank
from games.engine.catalogue import read_rule_file


def random_variant(chance: Random, folder):
    """A variant that has passed the checks on rule files."""
    path = folder / "random.json"
    while True:
        family = _clearing if chance.random() < 0.2 else _building
        names = {"name": "Random", "game": "Random", "order": 1, "version": 1}
        path.write_text(json.dumps(names | family(chance)))
        try:
            return read_rule_file(path)
        except RuleFileError:
            continue


def _stock(chance, to):
    return {
        "to": to,
        "draw": chance.choice([1, 1, 2, 3]),
        "passes": chance.choice([1, 1, 2, 3, None, None]),
        "top_face_up": chance.random() < 0.3,
        "starts_waste": chance.random() < 0.5,
    }


def _clearing(chance):
    rows = chance.choice([[[0, 2]], [[0, 2, 4]], [[2], [1, 3], [0, 2, 4]], [[1, 3], [0, 2, 4]]])
    return {
        "family": "clearing",
        "suits": chance.choice(["S", "HS"]),
        "copies": chance.choice([1, 1, 2]),
        "wrap": chance.random() < 0.5,
        "rows": rows,
        "depth": chance.randint(1, 3) if len(rows) == 1 else 1,
        "covered_face_down": chance.random() < 0.5,
        "play": chance.choice(["pairs", "neighbours"]),
        "stock": _stock(chance, "waste"),
    }


def _building(chance):
    suits, copies = chance.choice(
        [("CDHS", 1)] * 5 + [("HS", 1), ("CHS", 1), ("S", 1), ("S", 2), ("HS", 2), ("CDHS", 2)]
    )
    foundations = chance.choice(["ace"] * 5 + ["beak", "sequences"])
    to = None if foundations == "beak" else chance.choice([None, "waste", "waste", "columns"])
    stock = to and _stock(chance, to)
    if to == "columns":
        stock["fill_columns_first"] = chance.random() < 0.5
    count = chance.randint(2, 4)
    cards = KING * len(suits) * copies - (len(suits) - 1) * (foundations == "beak")
    limited = ["suit_sequence", "sequence_by_space", "sequence_by_cells", "single"]
    return {
        "family": "building",
        "suits": suits,
        "copies": copies,
        "wrap": chance.random() < (0.6 if foundations == "beak" else 0.15),
        "columns": [2 if stock else (cards + at) // count for at in range(count)],
        "face_up": None,
        "build": chance.choice(["suit", "alternate", "alternate", "any"]),
        "lift": chance.choice(["sequence"] * 5 + ["group"] * 2 + limited),
        "empty_column": chance.choice(["any", "last_rank"]),
        "cells": chance.choice([0, 0, 0, 0, 1, 2]),
        "foundations": foundations,
        "take_back": chance.random() < 0.3,
        "stock": stock,
    }


def random_position(chance: Random, variant):
    """Some random moves on from a random layout with few cards left."""
    position = deal(variant, tuple(chance.sample(variant.pack, len(variant.pack))))
    if variant.family == "building":
        position = _endgame(chance, position)
    else:
        position = position.with_piles({"s": position.piles["s"][-chance.randint(3, 9) :]})
    for _ in range(chance.choice([0, 0, 3, 10])):
        if moves := legal_moves(position):
            position = play(position, chance.choice(moves))
    return position


def _endgame(chance, opening):
    variant, deck = opening.variant, opening.deck
    unused = list(range(len(deck)))

    def take(card):
        unused.remove(at := next(at for at in unused if deck[at] == card))
        return at

    piles = dict.fromkeys(variant.piles, ())
    if variant.foundations == "sequences":
        suits = chance.sample(variant.suits * variant.copies, len(deck) // KING)
        kept = chance.choice([1, 1, 2])
        piles["f"] = tuple(take(r + suit) for suit in suits[kept:] for r in reversed(RANKS))
        ordered = [take(r + suit) for suit in suits[:kept] for r in reversed(RANKS)]
        cuts = [0, *sorted(chance.sample(range(1, len(ordered)), 6)), None]
        lots = [tuple(ordered[start:end]) for start, end in pairwise(cuts)]
    else:
        base = rank(deck[0]) - 1 if variant.foundations == "beak" else 0
        heights = dict.fromkeys(variant.foundation_piles, KING)
        for name in chance.choices(list(heights), k=chance.randint(7, 16)):
            heights[name] = max(0, heights[name] - 1)
        for name, height in heights.items():
            piles[name] = tuple(take(RANKS[(base + n) % KING] + name[1]) for n in range(height))
        lots = [(at,) for at in unused]
    chance.shuffle(lots)

    talon = [name for name in ("s", "s", "w") if name in piles]
    for lot in lots:
        piles[chance.choice([*variant.tableau, *talon * (len(lot) < 4)])] += lot
    face_down = set(piles.get("s", ()))
    if chance.random() < 0.5:
        for name in variant.tableau:
            face_down.update(piles[name][: -chance.randint(1, 4)])
    return replace(opening, piles=piles, face_down=frozenset(face_down))
