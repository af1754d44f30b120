"""Many come at once: they share pages and commits, and nothing that is their own."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie

CROWD = 60


def ask_together(site, requests):
    """Sends every request before it reads an answer. Gives each status, cookies and text."""
    with ExitStack() as stack:
        lines = [
            stack.enter_context(closing(HTTPConnection("127.0.0.1", site.port))) for _ in requests
        ]
        for line in lines:
            line.connect()
        for line, (method, path, headers) in zip(lines, requests, strict=True):
            line.request(method, path, headers=headers)
        answers = []
        for answer in (line.getresponse() for line in lines):
            jar = SimpleCookie("\n".join(answer.headers.get_all("Set-Cookie", [])))
            cookies = {name: morsel.value for name, morsel in jar.items()}
            answers.append((answer.status, cookies, answer.read().decode()))
        return answers


def sending(cookies):
    header = "; ".join(f"{name}={value}" for name, value in cookies.items())
    return {"Cookie": header, "X-CSRFToken": cookies["csrftoken"]}


def test_strangers_share_a_page_and_each_becomes_a_guest_of_their_own(live_site, bot, new_bot):
    bot.start("penguin")
    page, date = "/penguin/daily/", live_site.today()["date"]
    others = [sending(dict(bot.http.cookies)), {"Accept-Language": "sv"}, {"Host": "localhost"}]
    *pages, own, swedish, elsewhere = ask_together(
        live_site, [("GET", page, headers) for headers in [{}] * CROWD + others]
    )
    assert len({re.search(r'"now": "(.+?)"', text)[1] for _, _, text in pages}) < CROWD
    for name in "csrftoken", "visitor":
        assert len({cookies[name] for _, cookies, _ in pages}) == CROWD
    assert 'data-state="playing"' in own[2]
    assert all('data-state="start"' in text for _, _, text in pages)
    assert swedish[0] == 302
    assert live_site.url not in elsewhere[2]

    # The first ten tap twice.
    jars = [cookies for _, cookies, _ in pages]
    taps = [jar for number, jar in enumerate(jars) for _ in range(2 if number < 10 else 1)]
    start = f"/api/v1/dailies/penguin/{date}/run"
    started = ask_together(live_site, [("POST", start, sending(jar)) for jar in taps])
    runs = {
        (jar["visitor"], cookies["player"], re.search(r"/ws/runs/\w+", text)[0]): cookies
        for jar, (_, cookies, text) in zip(taps, started, strict=True)
    }
    assert [len(set(column)) for column in zip(*runs, strict=True)] == [CROWD] * 3
    assert len(runs) == CROWD

    def sit_down(path, cookies):
        guest = new_bot(live_site)
        guest.http.cookies.clear()
        guest.http.cookies.update({"sessionid": cookies["sessionid"]})
        return guest.connect(path).state["seq"]

    some = [(path, cookies) for (_, _, path), cookies in runs.items()][:12]
    with ThreadPoolExecutor(len(some)) as threads:
        assert list(threads.map(sit_down, *zip(*some, strict=True))) == [0] * len(some)
    time.sleep(1)  # the rush ends, for the next test on this site
