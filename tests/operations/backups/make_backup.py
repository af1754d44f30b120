"""Writes the backup of this release: `python -m tests.operations.backups.make_backup`."""

import os
from importlib.metadata import version
from tempfile import TemporaryDirectory

from tests.support.processes.programs import ROOT
from tests.support.processes.site import Site

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["TESTS_SHARED_DIR"] = folder
        site = Site(
            folder,
            KABALE_TIME_ZONE="UTC",
            KABALE_SECRET_KEY="of no site but the one in this backup",
            KABALE_FAIR_PLAY="off",
            DATABASE_URL="",
            REDIS_URL="",
        )
        site.python("from tests.operations.backups.contents import fill; fill()")
        path = ROOT / "tests" / "vectors" / f"release-{version('kabale')}.backup"
        site.kabale("backup", path)
        path.chmod(0o644)
        print(f"Wrote {path}")
