"""Asks the small and the large site in turns, and prints what each thing costs them."""

import re
from statistics import median
from typing import NamedTuple

from benchmarks.year.sites import Site

MOST_GROWTH = 2
# A ratio above this is measured further before it is believed.
_SUSPECT, _MORE_SAMPLES = 1.5, 4


class Sample(NamedTuple):
    ms: float
    status: int | None
    # How many ms each took, and its text.
    queries: list[tuple[float, str]]


class Comparison(NamedTuple):
    name: str
    small: Sample
    large: Sample

    @property
    def ratio(self) -> float:
        return self.large.ms / self.small.ms

    def __str__(self) -> str:
        small, large = self.small, self.large
        statuses = "/".join(dict.fromkeys(str(each.status or "") for each in (small, large)))
        return (
            f"{len(small.queries):4}{len(large.queries):4}{small.ms:8.1f}{large.ms:8.1f}"
            f"{self.ratio:6.1f}{' !' if self.ratio > MOST_GROWTH else '  '} {statuses:4}{self.name}"
        )


def compare(sites: list[Site], only: str, samples: int, slowest: int) -> None:
    print(" queries      CPU ms     ratio")
    names, large = (site.call("timing:names") for site in sites)
    found = []
    for name in (name for name in large if name in names and re.search(only, name)):
        found.append(each := _compare(sites, name, samples))
        print(each, flush=True)
        if each.ratio > _SUSPECT:
            for ms, sql in sorted(each.large.queries, reverse=True)[:slowest]:
                print(f"{ms:24.1f} {sql}")
    for who in dict.fromkeys(each.name.partition(":")[0] for each in found):
        own = [each for each in found if each.name.startswith(who)]
        print(
            f"{who}: {len(own)} measured, median ratio {median(each.ratio for each in own):.2f},"
            f" {sum(each.ratio > MOST_GROWTH for each in own)} above {MOST_GROWTH},"
            f" {sum(len(each.large.queries) > len(each.small.queries) for each in own)} with more"
            f" queries, dearest {max(each.large.ms for each in own):.0f} ms"
        )


def _compare(sites: list[Site], name: str, samples: int) -> Comparison:
    """Takes each site's cheapest sample, as other work and cold caches only ever add."""
    taken: list[list[Sample]] = [[] for _ in sites]
    for number in range(1, samples + _MORE_SAMPLES + 1):
        for own, site in zip(taken, sites, strict=True):
            own.append(site.call("timing:measure", name))
        found = Comparison(name, *(min(own, key=lambda sample: sample.ms) for own in taken))
        if number >= samples and (found.ratio <= _SUSPECT or found.large.ms > 500):
            break
    return found
