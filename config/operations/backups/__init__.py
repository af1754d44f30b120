"""A site's whole database as one file, which any later release restores on either database."""
