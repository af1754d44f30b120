"""Reads a large file in a process of its own, so that a server's other threads keep running."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from io import BytesIO

from games.dealfiles.entries import Finding, RefusedFileError
from games.dealfiles.reading import read_deals
from games.engine import Variant, get_variant

# Some 100 deals, which are read in less time than a process takes to start.
_SMALL_FILE = 16_000
_LONGEST_SECONDS = 90
_AT_A_TIME = 200


def read_isolated(data: bytes, variant: Variant | None = None) -> Iterator[Finding]:
    """Like `read_deals`. A refusal is raised at once, and the findings are unpickled lazily."""
    if len(data) <= _SMALL_FILE:
        return iter(read_deals(data, variant))
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__, variant.slug if variant else ""],
            input=data,
            stdout=subprocess.PIPE,
            timeout=_LONGEST_SECONDS,
            check=True,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
    except subprocess.TimeoutExpired:
        raise RefusedFileError(
            f"the file was not read in {_LONGEST_SECONDS} seconds; split it"
        ) from None
    answer = BytesIO(done.stdout)
    if refusal := pickle.load(answer):
        raise RefusedFileError(refusal)
    return (finding for some in iter(lambda: pickle.load(answer), []) for finding in some)


def _main(game: str) -> None:
    """Pickles to stdout the refusal (or ""), the findings in parts, and an empty last part."""
    os.nice(10)
    refusal, findings = "", []
    try:
        findings = read_deals(sys.stdin.buffer.read(), get_variant(game) if game else None)
    except RefusedFileError as error:
        refusal = str(error)
    parts = (findings[at : at + _AT_A_TIME] for at in range(0, len(findings), _AT_A_TIME))
    for part in (refusal, *parts, []):
        pickle.dump(part, sys.stdout.buffer)


if __name__ == "__main__":
    _main(sys.argv[1])
