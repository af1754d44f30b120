"""The views that render pages, each of which has an address in every language."""
