"""The views that render pages. Each page has an address in every language."""

from frontend import converters  # noqa: F401 (registers them)
