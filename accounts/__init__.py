import old_paths  # noqa: F401 (keeps released dotted paths working)
