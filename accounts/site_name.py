"""The name that players know the site by. `games.site_details` keeps it up to date."""

DEFAULT = "Kabale"

_name = DEFAULT


def site_name() -> str:
    return _name


def use(name: str) -> None:
    global _name
    _name = name or DEFAULT
