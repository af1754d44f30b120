"""Commands that print JSON Lines, and those that print one for each line of games they read."""

import io
import json
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import cached_property
from pathlib import Path
from typing import Any, TextIO, TypeVar

from django.core.management.base import BaseCommand, CommandError
from pydantic import BaseModel, ValidationError
from tqdm import tqdm

from games import engine
from games.dealfiles.decoding import encoding_of

LONGEST_LINE = 1_000_000
_NAMING = ("game", "deck")

Answer = dict[str, Any]
T = TypeVar("T")


class _Game(BaseModel):
    game: str
    deck: str
    moves: list[str] | None = None


class BadLineError(ValueError):
    pass


class PrintingCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = {"--settings", "--pythonpath", "--no-color", "--force-color"}

    @cached_property
    def _has_bar(self) -> bool:
        return sys.stderr.isatty()

    def print(self, answer: Answer) -> None:
        try:
            # Only a terminal has a progress bar to clear.
            with tqdm.external_write_mode(nolock=True) if self._has_bar else nullcontext():
                self.stdout.write(json.dumps(answer))
                self.stdout.flush()
        except BrokenPipeError:
            # The reader has closed the pipe, as `head` does. Python would flush again on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)


class JsonLinesCommand(PrintingCommand):
    def answer(self, opening: engine.Position, moves: list[str], **options: Any) -> Answer:
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            default="-",
            help='lines of {"game", "deck", "moves"}; standard input if left out',
        )

    def handle(self, *, file: str, **options: Any) -> None:
        bad = 0
        with _open(file) as source:
            total = _count_lines(source) if sys.stderr.isatty() else None
            for number, line in enumerate(with_progress(_lines(source), total, "deals"), start=1):
                answer = self._answer_line(line, options)
                if "error" in answer:
                    bad += 1
                    answer["line"] = number
                self.print(answer)
        if bad:
            raise CommandError(f'{bad} bad line{"s" * (bad > 1)}; see "error" in the output')

    def _answer_line(self, line: str, options: dict[str, Any]) -> Answer:
        repeated: Answer = {}
        try:
            record = _read_record(line)
            repeated = {key: record[key] for key in _NAMING if isinstance(record.get(key), str)}
            game = _check_types(record)
            variant = engine.get_variant(game.game)
            opening = engine.deal(variant, engine.parse_deck(game.deck, variant.pack))
            return repeated | self.answer(opening, game.moves or [], **options)
        except (
            BadLineError,
            engine.DeckError,
            engine.LineError,
            engine.UnknownVariantError,
        ) as error:
            return repeated | {"error": str(error)}


def with_progress(items: Iterator[T], total: int | None, unit: str) -> Iterable[T]:
    # tqdm draws nothing on a terminal that tells no size, as under `script` or a new container.
    has_size = sys.stderr.isatty() and all(os.get_terminal_size(sys.stderr.fileno()))
    width, height = (None, None) if has_size else (80, 24)
    return tqdm(
        items, total=total, unit=f" {unit}", disable=None, leave=False, ncols=width, nrows=height
    )


def _open(file: str) -> TextIO:
    """Takes the encoding from the first bytes alone, so that a pipe is answered line by line."""
    try:
        raw = io.BufferedReader(io.FileIO(sys.stdin.fileno() if file == "-" else Path(file)))
    except OSError as error:
        raise CommandError(f"cannot read {file}: {error.strerror}") from error
    return io.TextIOWrapper(raw, encoding=encoding_of(raw.peek()), errors="replace")


def _count_lines(source: TextIO) -> int | None:
    if not source.seekable() or source.isatty():
        return None
    count = sum(1 for _ in _lines(source))
    source.seek(0)
    return count


def _lines(source: TextIO) -> Iterator[str]:
    """Each line but the empty ones that editors leave at the end, cut short past the limit."""
    empty = 0
    while line := source.readline(LONGEST_LINE + 1):
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith("\n"):
            rest = source.readline(LONGEST_LINE + 1)
        if line.isspace():
            empty += 1
        else:
            yield from [*[""] * empty, line]
            empty = 0


def _read_record(line: str) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise BadLineError(f"the line is longer than {LONGEST_LINE:,} characters")
    if not line.strip():
        raise BadLineError("the line is empty")
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise BadLineError(f"not JSON: {error.msg} (column {error.colno})") from error
    except (RecursionError, ValueError) as error:
        raise BadLineError("the JSON is nested too deeply, or has too long a number") from error
    if not isinstance(record, dict):
        raise BadLineError('the line must be an object with "game" and "deck"')
    return record


def _check_types(record: dict[str, Any]) -> _Game:
    try:
        return _Game.model_validate(record)
    except ValidationError as error:
        key = str(error.errors()[0]["loc"][0])
        kind = "a list of strings" if key == "moves" else "a string"
        cause = f"must be {kind}" if key in record else "is missing"
        raise BadLineError(f'"{key}" {cause}') from error
