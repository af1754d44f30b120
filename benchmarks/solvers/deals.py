"""The deals that a benchmark runs on."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from games.engine import Position, Variant, deal, parse_deck


class VerdictFileError(ValueError):
    pass


def shuffles(variant: Variant, seed: str) -> Iterator[Position]:
    """An endless series of fresh deals, the same for the same seed."""
    chance = random.Random(f"{variant.slug} {seed}")
    while True:
        yield deal(variant, tuple(chance.sample(variant.pack, len(variant.pack))))


def judged_deals(variant: Variant, folder: Path) -> Iterator[tuple[Position, str]]:
    """The variant's deals in a folder of JSON Lines files, each with its `verdict` there."""
    for path in sorted(folder.glob("*.jsonl")):
        for number, line in enumerate(path.read_text().splitlines(), start=1):
            try:
                if line.strip() and (record := json.loads(line))["game"] == variant.slug:
                    yield deal(variant, parse_deck(record["deck"], variant.pack)), record["verdict"]
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                fault = f"{path}, line {number}: needs a game, a deck and a verdict ({error})"
                raise VerdictFileError(fault) from error
