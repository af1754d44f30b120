"""Checks a dashboard against the models of Grafana's SDK, and prints its queries as rules."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.cog.plugins import register_default_plugins
from grafana_foundation_sdk.models.dashboard import Dashboard


def lost(given: Any, kept: Any, where: str) -> Iterator[str]:
    """The SDK drops a field that it does not know, and raises no error."""
    if isinstance(given, dict) and isinstance(kept, dict):
        for key, value in given.items():
            yield from lost(value, kept.get(key), f"{where}.{key}")
    elif isinstance(given, list) and isinstance(kept, list):
        for at, pair in enumerate(zip(given, kept, strict=True)):
            yield from lost(*pair, f"{where}[{at}]")
    elif given != kept:
        yield where


register_default_plugins()
dashboard = json.loads(Path(sys.argv[1]).read_text())
kept = json.loads(JSONEncoder().encode(Dashboard.from_json(dashboard)))
if unknown := list(lost(dashboard, kept, "dashboard")):
    sys.exit(f"Grafana does not know {', '.join(unknown)}")
queries = [target["expr"] for panel in dashboard["panels"] for target in panel["targets"]]
rules = [
    {"record": f"query{at}", "expr": query.replace("$__rate_interval", "5m")}
    for at, query in enumerate(queries)
]
print(json.dumps({"groups": [{"name": "dashboard", "rules": rules}]}))
