"""The reason that comes with a hint, over HTTP and on a run's socket."""

import pytest

from games.copies import events
from games.models.copying import ShownLine
from tests.support.deals import FREE, KNOWN, make_daily, make_free_deal, start_run
from tests.support.ended_runs import end_run


def ask(client, headers=None, **question):
    return client.post("/api/v1/hints", question, "application/json", headers=headers)


@pytest.mark.parametrize(
    ("headers", "language", "word"),
    [
        ({}, "en", "Digs"),
        ({"Accept-Language": "fr, da-DK;q=0.8"}, "da", "Graver"),
        ({"Accept-Language": "da", "Cookie": "django_language=sv"}, "sv", "Gräver"),
        ({"Cookie": "django_language=sv", "X-Language": "en"}, "en", "Digs"),
        ({"Accept-Language": "sv", "X-Language": "tlh"}, "sv", "Gräver"),
    ],
)
def test_the_page_then_the_cookie_then_the_browser_say_which_language(
    transactional_db, client, headers, language, word
):
    deal = make_free_deal("penguin")
    response = ask(client, headers, deal=deal.pk, moves=FREE["penguin"][1][:4])
    hint = response.json()
    assert (hint["reason"].split()[0], response["Content-Language"]) == (word, language)
    assert "K♦" in hint["reason"]
    assert [deal.deck.split()[at] for at in hint["cards"]] == ["KD"]


def test_a_guess_is_called_a_guess(transactional_db, client, monkeypatch):
    monkeypatch.setattr("games.common.queue.send", lambda *_, **__: False)
    hint = ask(client, deal=make_free_deal("penguin").pk, moves=["t1-c7"]).json()
    assert (hint["verdict"], hint["cards"]) == ("unknown", [])
    assert hint["reason"] == "This is only a guess: the solver has no answer."


@pytest.mark.usefixtures("transactional_db", "at_noon")
def test_a_reason_that_tells_of_the_next_move_counts_as_showing_it(client, settings):
    settings.FAIR_PLAY = True
    run = end_run(start_run(make_daily("golf")), [])
    client.force_login(run.player)
    proof = KNOWN["golf"][1]
    plays = [move != "s-w" for move in proof]

    def shown_after(shape):
        n = next(n for n in range(20, len(proof)) if plays[n : n + 2] == shape)
        ShownLine.objects.all().delete()
        ask(client, run=run.key, moves=proof[:n])
        return [len(row.events) for row in ShownLine.objects.all()], n

    for shape, more in (([True, True], 2), ([True, False], 1)):
        lengths, n = shown_after(shape)
        assert lengths == [len(events.of_line(run.deal.opening(), proof[: n + more]))]


def test_on_a_socket_the_frame_or_else_the_handshake_says_which_language(bot):
    bot.enter("penguin")
    line = bot.connect(**{"Accept-Language": "da"})
    said = []
    for frame in ({}, {"language": "sv"}, {"language": "en"}, {"language": "xx"}):
        line.send(type="hint", **frame)
        said.append(line.receive("hint")["reason"])
    assert len(set(said)) == 3 and said[0] == said[3]
    bot.http.cookies["django_language"] = "sv"
    line = bot.connect(**{"Accept-Language": "da"})
    line.send(type="hint")
    assert line.receive("hint")["reason"] == said[1]


def test_a_run_names_a_card_that_was_seen_before_an_undo(bot):
    line, proof = bot.start("australian"), KNOWN["australian"][1]
    turn = next(n for n, move in enumerate(proof) if move == "s-w" and proof[n + 1][:2] == "w-")

    def named():
        line.send(type="hint")
        return set(line.receive("hint")["cards"])

    line.play(proof[:turn])
    seen = {face["at"] for face in line.sync()["seen"]}
    assert named() <= seen
    line.play(["s-w", "undo"], first_seq=turn + 1)
    (peeked,) = {face["at"] for face in line.sync()["seen"]} - seen
    assert peeked in named()
