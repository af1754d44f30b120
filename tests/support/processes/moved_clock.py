"""`kabale` with a clock that a test can set while it runs, by writing a time to a file."""

import os
import sys
import threading
import time
from datetime import datetime, timedelta
from pathlib import Path

import time_machine
from django.conf import global_settings

COMMAND = sys.executable, "-P", __file__
FILE_VARIABLE = "TEST_CLOCK_FILE"


def set_clock(file, moment):
    draft = Path(f"{file}.new")
    draft.write_text(moment.isoformat())
    draft.replace(file)


def move_clock(site, text):
    from tests.support.processes.programs import (
        wait_for,  # the site runs this file without the tests
    )

    def has_moved():
        since = datetime.fromisoformat(site.today()["now"]) - moment
        return timedelta(seconds=-1) < since < timedelta(minutes=1)

    moment = datetime.fromisoformat(text)
    set_clock(site.folder / "clock", moment)
    wait_for(has_moved, "the site's clock")


def _follow(file, clock, known):
    while True:
        time.sleep(0.02)
        if (text := file.read_text()) != known:
            clock.move_to(datetime.fromisoformat(known := text).timestamp())


def _main():
    from config.cli import main

    # The real hasher takes half a second, and these sites sign in often.
    global_settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    file = Path(os.environ[FILE_VARIABLE])
    first = file.read_text()
    clock = time_machine.travel(datetime.fromisoformat(first).timestamp()).start()
    threading.Thread(target=_follow, args=(file, clock, first), daemon=True).start()
    main()


if __name__ == "__main__":
    _main()
