"""Looks at a win for signs that no person played it."""

from games.models import Run


def assess(run: Run) -> None:
    """Sets `review`, `signs` and `line_digest` on a win that is about to be stored."""
