"""The views that render pages, each of which has an address in every language."""

from frontend import converters  # noqa: F401 (registers them)
