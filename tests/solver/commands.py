"""Runs the commands that need no site."""

import json
import os
import subprocess

from tests.support.processes.site import KABALE

# No settings can be read with this, which shows that these commands need none.
NO_SITE = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
NO_SITE["DATABASE_URL"] = "nonsense"


def kabale(*arguments, lines=(), **options):
    text = "".join((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in lines)
    options = {"stderr": subprocess.PIPE} | options
    done = subprocess.run(
        [KABALE, *arguments], input=text, stdout=subprocess.PIPE, text=True, env=NO_SITE, **options
    )
    return done, [json.loads(line) for line in done.stdout.splitlines()]
