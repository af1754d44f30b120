"""Which addresses the site may push to. A browser names the address, so it cannot be trusted."""

import re
from collections.abc import Collection

# Those of Chrome and its kin, Chromium, Firefox, Safari and Edge. Their subdomains count too.
KNOWN_HOSTS = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "push.services.mozilla.com",
    "push.apple.com",
    "notify.windows.com",
)

# Far stricter than a URL parser, so that no two parsers can read different hosts in an address.
_ENDPOINT = re.compile(
    r"(?P<origin>(?P<scheme>https?)://(?P<host>[a-z0-9-]+(\.[a-z0-9-]+)*)(?P<port>:[0-9]{1,5})?)"
    r"/[A-Za-z0-9._~%!$&'()*+,;=:@/?-]*"
)


def allowed_origin(endpoint: str, named: Collection[str]) -> str | None:
    """The endpoint's origin, if it is a known push service's or one of the `named` origins."""
    parts = _ENDPOINT.fullmatch(endpoint)
    if parts is None:
        return None
    is_usual = parts["scheme"] == "https" and parts["port"] in (None, ":443")
    origin = f"https://{parts['host']}" if is_usual else parts["origin"]
    is_known = any(f".{parts['host']}".endswith(f".{host}") for host in KNOWN_HOSTS)
    return origin if (is_usual and is_known) or origin in named else None
