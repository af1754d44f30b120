"""Runs a command that is expected to fail."""

import subprocess

from tests.support.processes.site import KABALE


def refusal(site, *arguments, **environment):
    """What the command printed, which must be a message and no traceback."""
    done = subprocess.run(
        [KABALE, *arguments], env=site.environment | environment, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr
