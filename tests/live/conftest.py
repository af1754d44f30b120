import pytest

from tests.support.site import Site


@pytest.fixture(scope="package")
def site(tmp_path_factory, new_backend):
    """The real `serve`, with known deals as today's."""
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, KABALE_GAMES="penguin,australian", **new_backend()) as site:
        yield site.seed("penguin", "australian").start()


@pytest.fixture
def bot(site, new_bot):
    return new_bot(site)
