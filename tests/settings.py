"""The site's own settings, on a data folder that lasts for one test run."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

_folder = tempfile.mkdtemp(prefix="kabale-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

# Set by pytest's first process, so that its workers all get the same folder.
os.environ.setdefault("TESTS_SHARED_DIR", _folder)
# Nothing here multiplies matrices, and NumPy's idle threads spin for a while in each process.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

# Whatever site the shell is set up for, the tests leave it alone.
for _name in list(os.environ):
    if _name.startswith("KABALE_") or _name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[_name]
os.environ["KABALE_DATA_DIR"] = _folder
# Tests send whole games in a burst, and from one address. Those about the guards turn them on.
os.environ["KABALE_FAIR_PLAY"] = os.environ["KABALE_RATE_LIMITS"] = "off"
# A test that moves the clock would make a backup due. Those about backups turn them on.
os.environ["KABALE_BACKUP_HOURS"] = "0"
# Kernels are compiled once for all the processes that the tests start.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".numba_cache"))
# So are the modules: compiling them anew adds a sixth to each start.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, STORAGES  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": str(Path(_folder) / "test.sqlite3")}
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT = None
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
