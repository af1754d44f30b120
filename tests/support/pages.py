"""Reads a page from Django's test client."""

import re
from html import unescape


def words(page):
    """The page's text, with each named icon as its name."""
    named = re.sub(r'<svg[^>]* aria-label="([^"]+)"[^>]*>', r"\1 ", page.text.split("<main>")[1])
    return " ".join(unescape(re.sub("<[^>]+>", " ", named.split("</main>")[0])).split())
