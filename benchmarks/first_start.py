"""How long a first start takes until each daily and the first puzzles are ready.

python -m benchmarks.first_start
"""

import time
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from tests.support.processes.site import Site

_LONGEST_SECONDS = 600
_LEAD_GAMES = ("penguin", "australian")


def main() -> None:
    with TemporaryDirectory() as folder, Site(folder, NUMBA_CACHE_DIR=f"{folder}/kernels") as site:
        # With this folder in place, the site is not given static files that are already collected.
        (site.folder / "data" / "static").mkdir(parents=True)
        began = time.monotonic()
        site.start()
        pages = time.monotonic() - began
        print(f"{'pages':12} {pages:5.1f} s")
        waiting = {offer["game"] for offer in site.today()["games"]}
        while waiting and time.monotonic() - began < _LONGEST_SECONDS:
            for offer in site.today()["games"]:
                if offer["ready"] and offer["game"] in waiting:
                    waiting.remove(offer["game"])
                    seconds = time.monotonic() - began
                    print(f"{offer['game']:12} {seconds:5.1f} s  {seconds / pages:4.1f} × pages")
            time.sleep(0.5)
        if waiting:
            raise SystemExit(f"never ready: {', '.join(sorted(waiting))}")
        for game in _LEAD_GAMES:
            while f"/{game}/puzzles/" not in urlopen(f"{site.url}/puzzles/").read().decode():
                if time.monotonic() - began > _LONGEST_SECONDS:
                    raise SystemExit(f"never a {game} puzzle")
                time.sleep(0.5)
            seconds = time.monotonic() - began
            print(f"{game} puzzles {seconds:5.1f} s  {seconds / pages:4.1f} × pages")


if __name__ == "__main__":
    main()
