import pytest
from playwright.sync_api import expect, sync_playwright

from games.engine import variants
from tests.support.browser.visitor import Visitor
from tests.support.processes.programs import require_program
from tests.support.processes.site import Site

expect.set_options(timeout=60_000)


WHOLE_BROWSERS = "chromium", "chromium-browser", "google-chrome"
# With no memory for tiles, pages are laid out and take input as usual, and no pixel is drawn.
# That saves a third of a move's CPU.
DRAW_NOTHING = "--force-gpu-mem-available-mb=0"


@pytest.fixture(scope="session")
def browser():
    """Chromium without its windows, where there is one: it takes half the CPU."""
    program = require_program("chromium-headless-shell", *WHOLE_BROWSERS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[DRAW_NOTHING])


@pytest.fixture
def whole_browser(browser):
    """For what only the whole of Chromium does, such as installing a site, and for screenshots."""
    whole = browser.browser_type.launch(executable_path=require_program(*WHOLE_BROWSERS))
    yield whole
    whole.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Every variant, with the known deals as today's."""
    with Site(tmp_path_factory.mktemp("site")) as site:
        yield site.seed(*variants()).add_service("service", "hints").start_web()


@pytest.fixture
def visit(browser):
    """Opens a page as a new visitor. No page may log an error that a test has not caused."""
    visitors = []

    def visit(site, path, browser=browser, **options):
        visitors.append(Visitor(browser, site, path, **options))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
