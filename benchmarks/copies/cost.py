"""Times the check of one win against ever more shown lines.

python -m benchmarks.copies.cost
"""

from benchmarks.sites import empty_site

_INSIDE_A_SITE = """
import time
from itertools import cycle, islice
from statistics import median

from games.copies import independent, judging, shown, surveying
from games.copies.comparing import Suspect
from games.models.copying import ShownLine
from django.test import override_settings
from tests.support.deals import make_daily, make_result

daily = make_daily("freecell")
opening = daily.deal.opening()
wins = list(islice(independent.bot_wins(opening, "cost", 60), 250))
with override_settings(FAIR_PLAY=True):
    list(surveying.fill(["freecell"]))
    shown.note_lines(daily.deal, shown.Source.REPLAY, wins[50:])
rows = list(ShownLine.objects.values("deal_id", "source", "outline", "events", "shown_at"))
run = make_result(daily, 100_000)
for count in (0, 1, 100, 5000, 50_000):
    ShownLine.objects.all().delete()
    ShownLine.objects.bulk_create(
        ShownLine(**row, digest=n, last_shown_at=row["shown_at"])
        for n, row in zip(range(count), cycle(rows))
    )
    times = []
    for win in wins[:50]:
        began = time.process_time()
        judging.judge(run, Suspect(opening, win))
        times.append(1000 * (time.process_time() - began))
    print(f"{count:6} shown lines: {median(times):.1f} ms of CPU, at most {max(times):.1f}")
"""

if __name__ == "__main__":
    with empty_site(on_servers=False) as site:
        print(site.python(_INSIDE_A_SITE))
