"""Whether all the text of a page can be read."""

from pathlib import Path

_SCRIPT = Path(__file__).with_suffix(".js").read_text()


def illegible(page, least_pixels=0):
    """The faults of the open dialog, or else of the page."""
    return page.evaluate(f"(least) => {{ {_SCRIPT}; return illegible(least); }}", least_pixels)


def set_text_size(page, percent):
    """As the browser's own setting does."""
    sizes = {"fontSizes": {"standard": 16 * percent // 100}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
