"""This process's Prometheus metrics. `config.operations.probes` serves them."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

sockets = Gauge("kabale_sockets", "Open sockets.", ["kind"])
moves = Counter("kabale_moves", "Moves and undos stored.")
rejects = Counter("kabale_rejects", "Moves rejected.")
commit_seconds = Histogram(
    "kabale_commit_seconds", "Time to commit one batch of moves.", buckets=_SECONDS
)
commit_failures = Counter("kabale_commit_failures", "Writes of moves that failed.")
responses = Counter("kabale_http_responses", "HTTP responses.", ["route", "status"])
response_seconds = Histogram(
    "kabale_http_seconds", "Time to answer an HTTP request.", ["route"], buckets=_SECONDS
)
