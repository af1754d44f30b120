"""Lists the static files that a page or the service worker needs, and fingerprints the release."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.templatetags.static import static

from frontend import linking

APP = Path(__file__).parent


def imported_by(module: str) -> frozenset[str]:
    """The files that this module's file imports, so that a page can preload them."""
    return linking.SHARED.intersection(linking.needs(module))


@cache
def offline_assets() -> list[str]:
    files = (path for path in linking.SOURCES.rglob("*") if path.suffix in (".js", ".css", ".svg"))
    names = (path.relative_to(linking.SOURCES).as_posix() for path in files)
    # In debugging, the sources are served as they are.
    return sorted(static(name) for name in names if settings.DEBUG or not linking.is_inner(name))


@cache
def release() -> str:
    """A hash of every file that goes into a page."""
    digest = hashlib.sha256()
    for folder in (APP, APP.with_name("games") / "engine"):
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(path.read_bytes())
    return digest.hexdigest()
