"""Tournaments of Golf, planned and played through the API, with a clock that the test moves."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from games.common import due
from games.models import Run
from games.models.tournament import Tournament
from tests.support import accounts, duels
from tests.support.ended_runs import end_run


def plan(client, rounds=1, hours=0, seconds=30, **more):
    starts_at = timezone.now() + timedelta(hours=hours, seconds=seconds)
    listed = [{"game": duels.GAME, "seconds": 300}] * rounds if isinstance(rounds, int) else rounds
    body = {"name": "Friday", "starts_at": starts_at.isoformat(), "rounds": listed} | more
    return accounts.send(client, "POST tournaments", **body).json()


class Evening:
    """A tournament that starts in 30 s, with a break of 20 s. Entrants are known by name."""

    def __init__(self, time_machine, names="", rounds=1, director=None, **more):
        self._time = time_machine
        self._time.move_to(timezone.now(), tick=False)
        duels.stock_up(rounds if isinstance(rounds, int) else len(rounds))
        self.director, self.clients = director or Client(), {}
        self.id = plan(self.director, rounds, **more)["id"]
        for name in names.split():
            assert self.enter(name).status_code == 200

    @property
    def row(self):
        return Tournament.objects.get(key=self.id)

    def ask(self, who, method, route="", **body):
        """`who` is an entrant's name, or None for the director."""
        client = self.clients.setdefault(who, Client()) if who else self.director
        return accounts.send(client, f"{method} tournaments/{self.id}{route}", **body)

    def enter(self, who, name=None):
        return self.ask(who, "POST", "/entry", name=name or who)

    def player(self, who):
        return accounts.me(self.clients[who])

    def view(self, who="a stranger"):
        return self.ask(who, "GET").json()

    def table(self):
        return [(row["place"], row["name"], row["points"]) for row in self.view()["standings"]]

    def wait(self, seconds):
        """Lets the time pass, with the due work done on the way."""
        end = timezone.now() + timedelta(seconds=seconds)
        while True:
            due.run_due()
            soonest = (
                due.DueWork.objects.order_by("due_at").values_list("due_at", flat=True).first()
            )
            if timezone.now() >= end:
                return
            self._time.move_to(
                max(timezone.now() + timedelta(seconds=1), min(soonest or end, end)), tick=False
            )

    def run(self, who):
        return Run.objects.get(key=self.ask(who, "POST", "/run").json()["id"])

    def win(self, who, ms):
        run, line = self.run(who), duels.LINE
        end_run(run, line, [ms * n // len(line) for n in range(1, len(line) + 1)])
        return run

    def give_up(self, who, steps, every_ms=1000):
        """`steps` is a list, or a number of the winning line's moves."""
        steps = duels.LINE[:steps] if isinstance(steps, int) else steps
        end_run(run := self.run(who), steps, [every_ms * n for n in range(1, len(steps) + 1)])
        return run
