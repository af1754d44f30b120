"""Lists the static files that a page or the service worker needs, and fingerprints the release."""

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
    """Every module that this one imports, directly or not, so that a page can preload them."""
    source = (APP / "static" / module).read_text()
    folder = posixpath.dirname(module)
    direct = {posixpath.normpath(f"{folder}/{path}") for path in _IMPORT.findall(source)}
    return frozenset(direct.union(*map(imported_by, direct)))


@cache
def offline_assets() -> list[str]:
    folder = APP / "static"
    files = (path for path in folder.rglob("*") if path.suffix in (".js", ".css", ".svg"))
    return sorted(static(path.relative_to(folder).as_posix()) for path in files)


@cache
def release() -> str:
    """A hash of every file that goes into a page."""
    digest = hashlib.sha256()
    for folder in (APP, APP.with_name("games") / "engine"):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.read_bytes())
    return digest.hexdigest()
