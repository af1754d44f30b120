import pytest

from tests.support.site import Site


@pytest.fixture(scope="package")
def site(tmp_path_factory, new_backend):
    """Known deals as today's. It has no supply worker, whose solving no test here waits for."""
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, KABALE_GAMES="penguin,australian", **new_backend()) as site:
        yield site.seed("penguin", "australian").add_service("service", "hints").start_web()


@pytest.fixture
def bot(site, new_bot):
    return new_bot(site)
