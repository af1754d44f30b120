from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import personal_data
from games.common import days
from games.common.signals import cleaning_up, surveyed
from games.copies import independent, judging, shown, surveying
from games.copies.comparing import Suspect
from games.engine import parse_move, play_line
from games.medals import awards
from games.models import Run
from games.models.analysis import Analysis
from games.models.copying import ShownLine, Survey
from games.models.report import Ruling
from games.moderation import rulings
from games.runs import ranking, store
from leaderboards.boards import recount
from tests.support.copies import (
    bot_wins,
    browser_of,
    disguise,
    entries,
    quitter,
    show_solution,
    surveyed_daily,
    win_by,
)
from tests.support.deals import deciding_line, make_daily, make_result, start_run
from tests.support.staff import OpenPage, make_staff, signed_in

pytestmark = [pytest.mark.usefixtures("db", "at_noon"), pytest.mark.xdist_group("copies")]


@pytest.fixture(autouse=True)
def _fair_play(settings):
    settings.FAIR_PLAY = True


@pytest.fixture
def daily():
    return surveyed_daily()


@pytest.fixture
def own_line(daily):
    """A win that is neither the solver's nor like a bot's."""
    known = list(map(parse_move, daily.deal.proof.split()))
    return list(map(str, independent.another_win(daily.deal.opening(), known, Random(1))))


def source_of(run):
    return run.copy_evidence and run.copy_evidence["source"]


@pytest.mark.usefixtures("each_database")
def test_a_disguised_copy_of_the_solution_ranks_among_the_hinted_and_earns_no_medal(daily):
    slow = make_result(daily, 900_000)
    copy = win_by(daily, disguise(daily, show_solution(daily)))
    assert (copy.is_copied, source_of(copy), copy.signs) == (True, "solution", "copied")
    assert [(e["run"], e["assisted"]) for e in entries(daily)] == [
        (slow.key, False),
        (copy.key, True),
    ]
    assert ranking.current().rank_of(copy.pk) == 2 and not awards.of([copy.pk])


def test_an_ending_of_ones_own_hides_no_copy(daily):
    proof = show_solution(daily)
    kept = proof[: len(deciding_line("freecell")) * 3 // 4]
    position, rest = play_line(daily.deal.opening(), kept), map(parse_move, proof[len(kept) :])
    line = kept + list(map(str, independent.another_win(position, list(rest), Random(1))))
    assert line != proof and win_by(daily, disguise(daily, line)).is_copied


def test_only_what_was_shown_before_the_win_counts(daily, time_machine):
    first = win_by(daily)
    begun = start_run(daily)
    time_machine.shift(timedelta(hours=1))
    show_solution(daily)
    first.refresh_from_db()
    assert not first.assisted and not win_by(daily, disguise(daily), run=begun).assisted


def test_independent_wins_stand_when_everything_has_been_opened(daily):
    show_solution(daily)
    for line in bot_wins("freecell", "honest", 12):
        run = win_by(daily, line)
        assert not run.assisted
        assert browser_of(run.player).get(f"/api/v1/runs/{run.key}").status_code == 200
    assert ShownLine.objects.count() > 10


def test_nothing_is_concluded_where_the_bots_find_the_same_line():
    daily = surveyed_daily("russian")
    line = bot_wins("russian", "survey", 48)[0]
    first = win_by(daily, line)
    browser_of(first.player).get(f"/api/v1/runs/{first.key}")
    assert ShownLine.objects.exists() and not win_by(daily, line).assisted


@pytest.mark.parametrize(("game", "is_caught"), [("spider", 1), ("penguin", 0), ("golf", 0)])
def test_with_no_survey_only_a_line_of_many_choices_is_taken_for_a_copy(game, is_caught):
    daily = make_daily(game)
    assert win_by(daily, disguise(daily, show_solution(daily))).is_copied == is_caught


@pytest.mark.parametrize(
    "address",
    ["/api/v1/runs/{}", "/api/v1/recordings/{}", "/runs/{}/", "/runs/{}/analysis/"],
)
def test_a_rehearsal_counts_once_its_own_player_has_opened_it(daily, own_line, address):
    rehearsal = win_by(daily, own_line)
    assert not win_by(daily, disguise(daily, own_line)).assisted
    browser_of(rehearsal.player).get(address.format(rehearsal.key))
    copy = win_by(daily, disguise(daily, own_line, seed=1))
    assert (source_of(copy), copy.copy_evidence["run"]) == ("replay", rehearsal.pk)


def test_a_rehearsal_counts_though_it_was_restarted_given_up_and_deleted(daily, own_line):
    steps = deciding_line("freecell", daily.deal.deck, own_line)
    guest = quitter(daily, [*steps[:-2], "restart"])
    guest.get(f"/runs/{guest.run.key}/")
    personal_data.erase(guest.run.player)
    assert not Run.objects.exists() and win_by(daily, own_line).is_copied


@pytest.mark.usefixtures("transactional_db")
def test_hints_show_only_as_much_of_the_line_as_was_asked_for(daily):
    guest, line = quitter(daily), []

    def follow_hints(count):
        for _ in range(count):
            question = {"run": guest.run.key, "moves": line}
            line.append(guest.post("/api/v1/hints", question, "application/json").json()["move"])

    follow_hints(3)
    assert not win_by(daily).assisted
    follow_hints(len(deciding_line("freecell")) - 3)
    assert ShownLine.objects.count() == 1 and win_by(daily, disguise(daily)).is_copied


@pytest.mark.parametrize("is_mistake", [False, True])
def test_the_wins_in_an_analysis_count_once_it_is_read(daily, own_line, is_mistake):
    guest = quitter(daily, own_line[:3])
    mistake = {"step": 3, "number": 3, "move": "", "better": "", "regained_at": None}
    report = {"stretches": [], "progress": [], "time": None, "moves": 3, "taken_back": 0, "par": 1}
    report["mistakes"] = [mistake | {"line": own_line[2:]}] * is_mistake
    report["way_on"] = [] if is_mistake else own_line[3:]
    Analysis.objects.create(run=guest.run, report=report)
    assert guest.get(f"/api/v1/analyses/{guest.run.key}").json()["status"] == "done"
    assert source_of(win_by(daily, disguise(daily, own_line))) == "analysis"


def test_what_staff_see_counts_too(daily, own_line):
    rehearsal = win_by(daily, own_line)
    staff = signed_in(make_staff(is_superuser=True))
    staff.post(f"/admin/games/run/{rehearsal.pk}/watch/", follow=True)
    staff.get(f"/admin/games/deal/{daily.deal_id}/change/")
    assert sorted(ShownLine.objects.values_list("source", flat=True)) == ["replay", "solution"]


def test_a_players_own_hints_make_no_copy(daily):
    show_solution(daily)
    run = start_run(daily)
    store.mark_assisted(run.pk)
    assert (win_by(daily, run=run).is_copied, run.review) == (False, "")


def test_nothing_is_recorded_or_judged_with_fair_play_off(daily, settings):
    show_solution(daily)
    settings.FAIR_PLAY = False
    run = win_by(daily)
    ShownLine.objects.all().delete()
    browser_of(run.player).get(f"/api/v1/runs/{run.key}")
    assert not run.assisted and not ShownLine.objects.exists()


def test_the_cost_of_a_win_does_not_grow_with_the_shown_lines(daily, own_line):
    run = win_by(daily, own_line)

    def judged():
        with CaptureQueriesContext(connection) as queries:
            evidence = judging.judge(run, Suspect(daily.deal.opening(), own_line))
        return evidence and evidence.source, len(queries)

    assert run.deal and judged() == (None, 1)
    shown.note_lines(daily.deal, shown.Source.ANALYSIS, [own_line])
    shown.note_lines(daily.deal, shown.Source.REPLAY, bot_wins("freecell", "honest", 12))
    assert judged() == ("analysis", 3)


@pytest.mark.parametrize(
    ("prefix", "words"), [("", "Your win follows"), ("/sv", "följer en"), ("/da", "følger en")]
)
def test_the_player_is_told_why(daily, prefix, words):
    show_solution(daily)
    client = browser_of(win_by(daily).player)
    page = client.get(f"{prefix}/freecell/daily/").text
    assert words in page.split('<p id="copied" class="quiet">')[1].split("</p>")[0]
    assert '<p id="assisted" class="quiet" hidden>' in page
    own = client.get(f"/api/v1/dailies/freecell/{daily.date}").json()
    assert (own["me"]["assisted"], own["me"]["copied"]) == (True, True)


def test_a_moderator_sees_the_evidence_and_can_undo_the_mark_and_undo_that(daily, moderator):
    slow = make_result(daily, 900_000)
    show_solution(daily)
    copy = win_by(daily)
    assert list(rulings.queue()) == [copy]
    page = OpenPage(moderator, f"games/run/{copy.pk}/change/")
    assert "It follows the solver’s line" in page.text and "48 independent wins" in page.text

    page.send(action="acquit", reason="Seen playing it")
    assert [(e["run"], e["assisted"]) for e in entries(daily)] == [
        (copy.key, False),
        (slow.key, False),
    ]
    assert not rulings.queue().exists() and awards.of([copy.pk])
    assert "the run has become cleared" in page.send(action="acquit", reason="A second tab")

    OpenPage(moderator, f"games/run/{copy.pk}/change/").send(undo=Ruling.objects.get().pk)
    assert [e["run"] for e in entries(daily)] == [slow.key, copy.key]
    assert list(rulings.queue()) == [copy] and not recount.differences()


def test_clearing_a_held_run_and_clearing_it_of_copying_are_separate(daily, moderator):
    show_solution(daily)
    copy = win_by(daily)
    by = {"moderator": moderator.player, "run": copy, "reason": "Looked"}
    rulings.review(action=rulings.Action.RESTORE, **by)
    assert entries(daily)[0]["assisted"]
    rulings.review(action=rulings.Action.HIDE, **by)
    rulings.acquit(**by)
    assert not entries(daily)


def test_a_survey_that_comes_late_corrects_the_verdicts_both_ways(daily):
    survey = Survey.objects.get()
    Survey.objects.all().delete()
    show_solution(daily)
    missed = win_by(daily, disguise(daily))
    wronged = win_by(daily, bot_wins("freecell", "honest", 12)[0])
    Run.objects.filter(pk=wronged.pk).update(
        assisted=True, is_copied=True, signs="copied", review="flagged"
    )
    assert not missed.assisted
    survey.save()
    surveyed.send(None, deal=daily.deal)
    assert [(e["run"], e["assisted"]) for e in entries(daily)] == [
        (wronged.key, False),
        (missed.key, True),
    ]
    assert list(rulings.queue()) == [missed]


def test_the_worker_surveys_today_and_tomorrow_and_clean_up_follows(time_machine, monkeypatch):
    monkeypatch.setattr(independent, "BOT_WINS", 20)
    dailies = [
        make_daily("russian", days.today() + timedelta(days=ahead), suits)
        for ahead, suits in enumerate(["CDHS", "DCHS", "HDCS"])
    ]
    surveying.fill_urgent(["russian"])
    assert not Survey.objects.exists()
    show_solution(dailies[0])
    surveying.fill_urgent(["russian"])
    assert len(Survey.objects.get(deal=dailies[0].deal).wins) >= 20
    assert len(list(surveying.fill(["russian"]))) == 1

    time_machine.shift(timedelta(days=2))
    cleaning_up.send(None)
    assert Survey.objects.get().deal == dailies[1].deal and not ShownLine.objects.exists()
