"""A recording is a game in the form that a replay needs: every step with its time."""

from dataclasses import dataclass
from typing import Any

from games.engine.rule_file import to_text
from games.models import FreeGame, ProvedDeal, Run
from games.models.run import read_steps


@dataclass(frozen=True)
class Recording:
    deal: ProvedDeal
    steps: list[str]
    is_won: bool
    times: list[int] | None = None
    ms: int | None = None

    def for_viewer(self, *, title: str, back: str, **more: Any) -> dict[str, Any]:
        """The `recording` that the template `replays/viewer.html` takes."""
        cards = {"game": self.deal.game, "deck": self.deal.deck}
        play = {"steps": self.steps, "times": self.times, "ms": self.ms}
        rules = {"rules": to_text(self.deal.variant)}
        return cards | play | rules | {"title": title, "back": back} | more


def of_run(run: Run) -> Recording:
    steps, finish = run.steps(), run.finish.split()
    return Recording(
        deal=run.deal,
        steps=[step.text for step in steps] + finish,
        is_won=run.status == Run.Status.WON,
        times=[step.ms for step in steps] + [run.ms or 0] * len(finish),
        ms=run.ms,
    )


def of_free_game(game: FreeGame) -> Recording:
    steps = read_steps(game.log)
    return Recording(
        deal=game.deal,
        steps=[step.text for step in steps] or game.line.split(),
        is_won=game.is_won,
        times=[step.ms for step in steps] or None,
        ms=game.ms,
    )


def of_proof(deal: ProvedDeal) -> Recording:
    return Recording(deal, deal.proof.split(), is_won=True)


def of(game: Run | FreeGame) -> Recording:
    return of_run(game) if isinstance(game, Run) else of_free_game(game)
