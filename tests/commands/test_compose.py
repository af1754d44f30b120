"""The commands of docker-compose.yml, as plain processes on PostgreSQL and Redis."""

import yaml

from tests.support.deals import deciding_line
from tests.support.programs import ROOT
from tests.support.site import Site


def test_the_services_make_a_working_site(tmp_path, postgres, redis_server, new_bot):
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    assert services.keys() >= {"web", "worker", "beat", "postgres", "redis"}
    urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis_server.new_database()}
    with Site(tmp_path, KABALE_GAMES="penguin", **urls) as site:
        site.kabale(*services["migrate"]["command"])
        for name in ("worker", "hints", "beat"):
            site.add_service(*services[name]["command"])
        site.start(*services["web"]["command"], "--host=127.0.0.1").wait_until_ready()

        line = new_bot(site).start("penguin")
        line.play(deciding_line("penguin", *site.dailies()["penguin"]))
        assert line.receive("won")["rank"] == 1
        assert not {"kabale.sqlite3", "queue"} & {p.name for p in (tmp_path / "data").iterdir()}
