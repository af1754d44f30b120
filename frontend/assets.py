"""Which static files a page needs, and which release they are."""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path

from django.templatetags.static import static

APP = Path(__file__).parent

_IMPORT = re.compile(r'^(?:import |} from |import .* from )"(\.[^"]+)";$', re.MULTILINE)


@cache
def imported_by(module: str) -> frozenset[str]:
    """Every module that this one needs, so that a page can ask for them all at once."""
    source = (APP / "static" / module).read_text()
    folder = posixpath.dirname(module)
    direct = {posixpath.normpath(f"{folder}/{path}") for path in _IMPORT.findall(source)}
    return frozenset(direct.union(*map(imported_by, direct)))


@cache
def offline_assets() -> list[str]:
    return sorted(
        static(path.relative_to(folder).as_posix())
        for folder in APP.rglob("static")
        for path in folder.rglob("*")
        if path.suffix in (".js", ".css", ".svg")
    )


@cache
def release() -> str:
    """Changes when anything that goes into a page does."""
    digest = hashlib.sha256()
    for folder in (APP, APP.with_name("games") / "engine"):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.read_bytes())
    return digest.hexdigest()
