"""The web process caches only the responses that are the same for everyone."""

import re
import socket
import time

import httpx
import pytest

COPY = {"X-Offline-Copy": "1"}


@pytest.fixture
def get(live_site):
    def get(path, **headers):
        return httpx.get(live_site.url + path, headers=headers, trust_env=False, verify=False)

    return get


def test_a_file_is_given_again_in_the_form_that_is_asked_for(get):
    path = re.search(r'href="(/static/css/site/every-page\.\w+\.css)"', get("/").text)[1]
    first, again = get(path), get(path)
    assert again.content == first.content
    assert again.headers == first.headers
    assert again.headers["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in get(path, **{"Accept-Encoding": "identity"}).headers
    assert get(path, **{"If-None-Match": first.headers["ETag"]}).status_code == 304
    assert get(path, Range="bytes=0-9", **{"Accept-Encoding": "identity"}).text == first.text[:10]


def test_an_offline_copy_is_given_again_without_the_first_askers_cookie(live_site, get):
    first, again = get("/sv/australian/", **COPY), get("/sv/australian/", **COPY)
    assert "csrftoken" in first.cookies
    assert not again.cookies
    assert again.text == first.text
    assert again.headers["Content-Security-Policy"] == first.headers["Content-Security-Policy"]
    assert "csrftoken" in get("/sv/australian/").cookies
    elsewhere = get("/sv/australian/", Host="localhost", **COPY).text
    assert 'href="http://localhost/sv/australian/"' in elsewhere
    assert live_site.url not in elsewhere


def test_nobody_can_put_another_page_in_a_copys_place(get):
    assert 'lang="en"' in get("/da/statistics/", **{"Daphne-Root-Path": "/da"}, **COPY).text
    assert '<html lang="da"' in get("/da/statistics/", **COPY).text


@pytest.mark.parametrize("path", ["/", "/penguin/daily/", "/api/v1/today"])
def test_what_changes_is_never_kept(get, path):
    assert get(path, **COPY).cookies["csrftoken"] != get(path, **COPY).cookies["csrftoken"]


def test_a_connection_answers_in_order_whether_from_memory_or_not(live_site, get):
    path = re.search(r'href="(/static/icons/kabale\.\w+\.svg)"', get("/").text)[1]
    file, page = (
        f"GET {each} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode() for each in (path, "/robots.txt")
    )
    # The last body is a request, which must not be taken for one.
    posted = b"POST / HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: %d\r\n\r\n" % len(file)
    with socket.create_connection(("127.0.0.1", live_site.port), timeout=60) as line:
        for piece in file, file, page, file, file[:9], file[9:], posted, file:
            line.sendall(piece)
            time.sleep(0.02)
        line.sendall(page.replace(b"Host", b"Connection: close\r\nHost"))
        heard = line.makefile("rb").read()
    kinds = re.findall(rb"Content-Type: \w+/(\w+)", heard)
    assert kinds == b"svg svg plain svg svg html plain".split()
