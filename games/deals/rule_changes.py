"""Brings the database in line with rule files that have changed, gone or come back."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from django.db import transaction
from django.db.models import Q, QuerySet

from games import engine
from games.common import audit_log, days
from games.dailies import schedule
from games.engine.catalogue import is_shipped
from games.engine.rule_file import to_text
from games.models import Daily, Deal, FreeGame, Run
from games.models.deal import LOST_RULES, UNSTATED_RULES, current_rules
from games.models.puzzle import DayPuzzle, Rush, StoredPuzzle
from games.tactics.puzzle import Puzzle

log = logging.getLogger(__name__)

# If so many of a shipped game's oldest deals hold, nobody has edited its file.
_SAMPLE = 10
_AT_ONCE = 500


def state_rules() -> None:
    """Gives today's rules to the deals and puzzles that an earlier release stored without any.

    A deal takes them only if its proof and every game on it replay. Otherwise its rules count as
    lost, and the next start tries again, in case the operator has put the old file back.
    """
    waiting = Deal.objects.filter(rules_digest__in=[UNSTATED_RULES, LOST_RULES])
    for game, version in list(waiting.values_list("game", "rules_version").distinct()):
        deals = waiting.filter(game=game, rules_version=version)
        if variant := engine.all_variants().get(game):
            _state_for(deals, replace(variant, version=version))
        if count := deals.update(rules_digest=LOST_RULES):
            log.warning(
                "%d deals of %s cannot be played or replayed, as they were stored without their"
                " rules. Run `kabale migrate` once with the rule file that they were proved under.",
                *(count, game),
            )
    puzzles = StoredPuzzle.objects.filter(rules_digest=UNSTATED_RULES)
    for game in set(puzzles.values_list("game", flat=True).distinct()):
        variant = engine.all_variants().get(game)
        has_changed = Deal.objects.filter(game=game).exclude(current_rules()).exists()
        if variant and not has_changed and _puzzles_hold(puzzles.filter(game=game)):
            puzzles.filter(game=game).update(rules_digest=variant.digest)


def _state_for(deals: QuerySet[Deal], variant: engine.Variant) -> None:
    rules = {"rules": to_text(variant), "rules_digest": variant.digest}
    proved = deals.filter(proveddeal__isnull=False).select_related("proveddeal").order_by("pk")
    if not (is_shipped(variant.slug) and all(_holds(it, variant) for it in proved[:_SAMPLE])):
        sound = [deal.pk for deal in proved.iterator() if _holds(deal, variant)]
        for start in range(0, len(sound), _AT_ONCE):
            _give(deals.filter(pk__in=sound[start : start + _AT_ONCE]), rules)
        # The other verdicts cannot be replayed, so they stand or fall with the proofs.
        if proved.exists():
            return
        deals = deals.filter(pk__in=[deal.pk for deal in deals if _holds(deal, variant)])
    _give(deals, rules)


def _give(deals: QuerySet[Deal], rules: dict[str, str]) -> None:
    # A layout may have been stored again while this one's rules were lost.
    stored = Deal.objects.filter(rules_digest=rules["rules_digest"]).values("layout_digest")
    deals.exclude(layout_digest__in=stored).update(**rules)


def _holds(deal: Deal, variant: engine.Variant) -> bool:
    try:
        opening = engine.deal(variant, engine.parse_deck(deal.deck, variant.pack))
        for steps, is_won in _games_on(deal):
            history = engine.History(opening)
            for step in steps:
                history.step(step)
            if is_won and not engine.is_won(history.position):
                return False
    except (engine.DeckError, engine.MoveError):
        return False
    return True


def _games_on(deal: Deal) -> Iterator[tuple[list[str], bool]]:
    if deal.proved is None:
        return
    yield deal.proved.proof.split(), True
    if is_shipped(deal.game):
        return
    for column in Run.DEALS:
        for run in Run.objects.filter(**{column: deal.pk}).iterator():
            yield [step.text for step in run.steps()] + run.finish.split(), run.status == "won"
    for game in FreeGame.objects.filter(deal=deal.pk).iterator():
        yield game.line.split(), game.is_won


def _puzzles_hold(puzzles: QuerySet[StoredPuzzle]) -> bool:
    try:
        for stored in puzzles.order_by("pk")[:_SAMPLE]:
            puzzle = Puzzle.from_json(stored.content)
            engine.parse_deck(" ".join(puzzle.deck), engine.get_variant(puzzle.game).pack)
            legal = set(map(str, engine.legal_moves(puzzle.position)))
            if legal != {*puzzle.wins, *puzzle.idle, *puzzle.losses}:
                return False
    except (engine.DeckError, engine.MoveError):
        return False
    return True


def drop_outdated() -> None:
    """Takes deals and puzzles of earlier rules off the days that nobody has started.

    A game whose file has gone keeps its calendar, since the file may come back.
    """
    coming = Daily.objects.filter(date__gte=days.today(), game__in=engine.all_variants(), runs=None)
    stale = ~current_rules("deal__") & ~Q(deal__rules_digest=UNSTATED_RULES)
    for daily in coming.filter(stale):
        with transaction.atomic():
            if schedule.release(daily.deal_id, refill=False) is None:
                text = f"Lost deal {daily.deal_id}, which was proved under other rules"
                audit_log.record(by=None, subject=daily, text=text)
    DayPuzzle.objects.filter(date=days.today()).exclude(current_rules("puzzle__")).delete()
    Rush.objects.exclude(current=None).exclude(current_rules("current__")).update(current=None)
