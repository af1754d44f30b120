"""Two changes to duels at the same moment, on PostgreSQL."""

from functools import partial

import pytest
from django.utils import timezone

from games.duels import settling, starting
from games.duels.contest import DuelContest
from games.duels.pairing import LIVE_WAIT
from games.models import Duel, Run
from games.models.duel import Ticket
from tests.support.databases import overlap
from tests.support.duels import GAME, established, meet, rating_of, stock_up, win

pytestmark = pytest.mark.usefixtures("postgres_db", "at_noon")


def wait(player):
    Ticket.objects.create(player=player, game=GAME, asked_at=timezone.now() - LIVE_WAIT)


def test_two_rounds_make_one_duel_of_a_ticket():
    stock_up(2)
    wait(established())
    overlap(starting.run_round, starting.run_round)
    assert Duel.objects.count() == 1


def test_two_duels_that_end_together_both_count():
    stock_up(2)
    player, duel_ids = established(), []
    for _ in range(2):
        duel_ids.append(meet(player)[0].duel.pk)
        Run.objects.update(status=Run.Status.WON, ms=1000)
    overlap(*(partial(settling.settle, each) for each in duel_ids))
    assert rating_of(player).duels == 12


def test_a_duel_that_is_settled_twice_at_once_counts_once():
    stock_up(1)
    [side] = meet(player := established())
    Run.objects.update(status=Run.Status.WON, ms=1000)
    overlap(*[partial(settling.settle, side.duel.pk)] * 2)
    assert (rating_of(player).duels, rating_of(player).value) == (11, 1513)


def test_an_outsider_is_not_shown_a_deal_that_is_just_being_dealt():
    stock_up(1)
    win(side := meet(established())[0])
    wait(established())
    assert overlap(starting.run_round, partial(DuelContest(side.duel).may_see_cards, None)) == (
        None,
        False,
    )
