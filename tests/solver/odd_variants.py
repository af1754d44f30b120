"""Variants that no rule file describes, to try the combinations that a user might write."""

from dataclasses import replace
from random import Random

from games.engine import deal, get_variant
from games.engine.variant import Stock


def changed(game, **fields):
    """`stock` is a whole `Stock`, or a dict of the fields to change in it."""
    variant = get_variant(game)
    if isinstance(fields.get("stock"), dict):
        fields["stock"] = replace(variant.stock, **fields["stock"])
    return replace(variant, slug=f"{game}-changed", **fields)


def shuffle_of(variant, seed):
    return deal(variant, tuple(Random(seed).sample(variant.pack, len(variant.pack))))


ODD_VARIANTS = {
    "three cells": changed("freecell", cells=3),
    "built in suit": changed("freecell", build="suit", cells=6),
    "kings only": changed("freecell", empty_column="last_rank", cells=6),
    "wrapping": changed("freecell", wrap=True, lift="sequence"),
    "beak without wrap": changed("penguin", wrap=False, build="alternate"),
    "two passes and a cell": changed("klondike3", cells=1, stock=Stock("waste", 2, 2, False, True)),
    "rows and aces": changed(
        "klondike", empty_column="any", build="any", stock=Stock("columns", 1, 1, False, False)
    ),
    "small spider": changed("spider", copies=3, columns=(3,) * 7, cells=1),
    "two packs": changed("klondike3", copies=2, columns=tuple(range(1, 10))),
    "blind pyramid": changed("pyramid", stock=Stock("waste", 2, None, False, True)),
    "golf twice": changed("golf", wrap=True, stock=Stock("waste", 1, 2, False, True)),
}
