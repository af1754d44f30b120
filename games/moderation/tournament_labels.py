"""The names of a tournament and of its entrants, as things to report and replace."""

from accounts.models import Player
from games.models.tournament import Entrant, Tournament
from games.moderation import labels
from games.tournaments import access, entries


def _find_tournament(viewer: Player | None, key: str) -> Tournament:
    return access.find(key)


def _find_entrant(viewer: Player | None, public_id: str) -> Entrant | None:
    key, _, number = public_id.partition("-")
    listed = access.find(key).entrants.listed()
    return listed.filter(pk=int(number)).first() if number.isdecimal() else None


def _rename_tournament(row: Tournament, name: str) -> None:
    with access.changing(row.pk) as tournament:
        tournament.name = row.name = name


def _rename_entrant(entrant: Entrant, name: str) -> None:
    with access.changing(entrant.tournament_id) as tournament:
        entries.require_free_name(tournament, name, entrant)
        entrant.name = name
        entrant.save(update_fields=["name"])


def register() -> None:
    labels.register(
        labels.Kind(
            name="tournament",
            title="Tournament",
            model=Tournament,
            field="name",
            find=_find_tournament,
            where=lambda tournament: f"Planned for {tournament.starts_at:%Y-%m-%d}",
            rename=_rename_tournament,
        )
    )
    labels.register(
        labels.Kind(
            name="entrant",
            title="Entrant",
            model=Entrant,
            field="name",
            find=_find_entrant,
            where=lambda entrant: f"In {entrant.tournament.title}",
            rename=_rename_entrant,
        )
    )
