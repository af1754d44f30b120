"""Counts the disguised copies that are caught, and the bots' own wins that are taken for copies.

python -m benchmarks.copies [--deals 8] [--wins 130] [--seed measure] [GAME ...]
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from benchmarks.copies.lines import LEAST_KEPT, Line, Trial, kept_start, trials
from games import engine
from games.copies import events, likeness
from games.copies.comparing import Sketch, Suspect

# A line leaves enough ways to win if its start stands out from the survey in this loose an order.
_LOOSE_GAPS = (0, 5)
_FEW_REPLAYS = 10
_COLUMNS = {
    "solution: enough ways": "solution enough",
    "caught there": "solution caught there",
    "caught in all": "solution caught",
    "undisguised": "plain",
    "no survey": "unsurveyed caught",
    "replay: enough ways": "replay enough",
    "caught there ": "replay caught there",
    "caught in all ": "replay caught",
    f"there, +{_FEW_REPLAYS} replays": "replay caught among few",
    "own ending: caught there": "own ending caught",
    "false: solution": "false",
    f"+{_FEW_REPLAYS} replays": "false with few",
    "+all replays": "false with all",
    "no survey ": "unsurveyed false",
}


def outcomes(game: str, trial: Trial) -> Iterator[tuple[str, bool]]:
    """Each judgement of the trial, with the column that counts it."""
    opening = engine.deal(engine.get_variant(game), tuple(trial.deck))
    originals = [Suspect(opening, line) for line in (trial.proof, *trial.honest)]
    lines = {pk: original.events for pk, original in enumerate(originals)}
    solution, *replays = (Sketch(pk, pk == 0, events.outline(line)) for pk, line in lines.items())

    def is_copy(win: Suspect, shown: Sequence[Sketch], has_survey: bool = True) -> bool:
        return bool(win.followed(shown, trial.survey if has_survey else [], lambda _: lines))

    def has_enough_ways(line: Line, is_solution: bool) -> bool:
        start = events.of_line(opening, kept_start(opening, line, LEAST_KEPT))
        needed = likeness.needed_lead(is_solution, 1)
        return bool(likeness.against_survey(start, start, trial.survey, needed, _LOOSE_GAPS))

    yield "plain", is_copy(originals[0], [solution])
    copies = [("solution", solution, trial.proof, copy) for copy in trial.solution_copies]
    copies += [
        ("replay", *c) for c in zip(replays, trial.honest, trial.replay_copies, strict=False)
    ]
    for number, (kind, shown, original, copy) in enumerate(copies):
        win = Suspect(opening, copy)
        is_caught, is_enough = is_copy(win, [shown]), has_enough_ways(original, shown.is_solution)
        yield from ((f"{kind} enough", is_enough), (f"{kind} caught", is_caught))
        if is_enough:
            # Odd copies leave the line for an ending of their own.
            yield "own ending caught" if number % 2 else f"{kind} caught there", is_caught
        if is_enough and not shown.is_solution:
            few = [shown, *(each for each in replays[-_FEW_REPLAYS:] if each != shown)]
            yield "replay caught among few", is_copy(win, few)
        if shown.is_solution:
            yield "unsurveyed caught", is_copy(win, [shown], has_survey=False)
    for at, win in enumerate(originals[1:]):
        others = replays[at + 1 :] + replays[:at]
        yield "false", is_copy(win, [solution])
        yield "false with few", is_copy(win, [solution, *others[:_FEW_REPLAYS]])
        yield "false with all", is_copy(win, [solution, *others])
        yield "unsurveyed false", is_copy(win, [solution, *others[:1]], has_survey=False)


def _trials(game: str, options: argparse.Namespace) -> Iterable[Trial]:
    fresh = islice(trials(game, options.seed, options.wins), options.deals)
    if not options.keep:
        return fresh
    path = options.keep / f"{game}-{options.seed}-{options.deals}-{options.wins}.json"
    if not path.exists():
        path.write_text(json.dumps(list(fresh)))
    return map(Trial._make, json.loads(path.read_text()))


def _print_row(name: str, counts: Counter[tuple[str, bool]]) -> None:
    cells = (
        f"{counts[key, True]}/{counts[key, True] + counts[key, False]}".rjust(len(title))
        for title, key in _COLUMNS.items()
    )
    print(f"{name:11}", *cells, sep=" | ", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(engine.variants()))
    parser.add_argument("--deals", type=int, default=8)
    parser.add_argument("--wins", type=int, default=130, help="the most honest wins of a deal")
    parser.add_argument("--seed", default="measure")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the lines for the next run")
    chosen = parser.parse_args()
    print(f"{'':11}", *_COLUMNS, sep=" | ")
    total: Counter[tuple[str, bool]] = Counter()
    for slug in chosen.games:
        found = Counter(each for trial in _trials(slug, chosen) for each in outcomes(slug, trial))
        _print_row(slug, found)
        total += found
    _print_row("all", total)
