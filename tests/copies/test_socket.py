from random import Random

from tests.support.deals import KNOWN, deciding_line
from tests.support.disguises import disguised
from tests.support.positions import dealt
from tests.support.processes.site import Site


def test_the_won_message_has_a_copys_rank_while_no_worker_runs(tmp_path, new_bot):
    with Site(tmp_path, KABALE_FAIR_PLAY="on") as site:
        site.seed("spider").start_web()
        reader, copier = new_bot(site), new_bot(site)
        line = reader.start("spider")
        line.send(type="give_up")
        line.receive("state")
        solution = reader.http.get(f"dailies/spider/{reader.date}/solution").json()["steps"]

        # The clock is started five minutes ago, so that the burst of moves is not held.
        site.python(
            "from datetime import timedelta\n"
            "from django.utils import timezone\n"
            "from games.models import Daily, Run\n"
            "from tests.support.deals import make_result\n"
            "make_result(Daily.objects.get(), 3_000_000)\n"
            f"run = Run.objects.filter(key='{copier.enter('spider')['id']}')\n"
            "run.update(started_at=timezone.now() - timedelta(minutes=5))"
        )
        deck = KNOWN["spider"][0]
        copy = disguised(dealt("spider", deck), solution, Random(0))
        line = copier.connect()
        line.play(deciding_line("spider", deck, copy))
        assert line.receive("won")["rank"] == 2
        assert line.sync()["assisted"] and copier.board("spider")["me"]["assisted"]
