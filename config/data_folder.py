"""The folder in which a site keeps its files, and the secret key that is made there."""

import fcntl
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from config.environment import text


def data_dir() -> Path:
    folder = Path(text("KABALE_DATA_DIR") or user_data_path("kabale")).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "lock").touch()
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot write to the data folder {folder} ({error.strerror}); set KABALE_DATA_DIR"
        ) from error
    return folder


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Makes processes that start together take turns."""
    with path.open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def secret_key(folder: Path) -> str:
    if given := text("KABALE_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    path.touch(mode=0o600)
    with locked(path):
        if not path.read_text().strip():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
