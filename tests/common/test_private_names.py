import re

from tests.support.processes.programs import ROOT

PRIVATE_NAME_IN_TEXT = re.compile(
    r"""["'.]_[A-Z]{2}|(setattr|patch|object)\(.*["'.]_[a-z]\w+["']"""
)


def test_no_test_patches_a_private_name():
    """ruff finds private names in code. This finds those in strings."""
    sources = {path: path.read_text() for path in (ROOT / "tests").rglob("*.py")}
    assert [path for path, text in sources.items() if PRIVATE_NAME_IN_TEXT.search(text)] == []
