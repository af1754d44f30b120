from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings

from games import engine
from games.curation.admin.forms import games_on_offer
from games.dealfiles import LARGEST_FILE, Finding, RefusedFileError
from games.dealfiles.isolated import read_isolated

_EXAMPLE = "ms617\npenguin 6S 4S QC 9H 2D 8C 5S 10D …"


def game_choices(blank: str) -> list[tuple[str, Any]]:
    """All variants, since a disabled one can still have a pool."""
    off = [(slug, it.name) for slug, it in engine.variants().items() if slug not in settings.GAMES]
    return [("", blank), *games_on_offer(), *([("Not on offer", off)] if off else [])]


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Upload a file",
        required=False,
        widget=forms.FileInput({"data-largest": LARGEST_FILE}),
    )
    text = forms.CharField(
        label="Or paste the deals",
        required=False,
        # Leading empty lines are kept, so that line numbers in messages are right.
        strip=False,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "placeholder": _EXAMPLE}),
    )
    game = forms.ChoiceField(
        label="Game, for deals that name none",
        required=False,
        choices=lambda: game_choices("Tell from the file"),
    )
    findings: Iterator[Finding]
    name: str

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        file, text, game = given["file"], given["text"], given["game"]
        if file and text.strip():
            raise forms.ValidationError("Upload a file or paste the deals, not both.")
        if not file and not text.strip():
            raise forms.ValidationError("Upload a file, or paste some deals.")
        self.name = file.name if file else "Pasted text"
        data = file.read(LARGEST_FILE + 1) if file else text.encode("utf-8-sig", "replace")
        try:
            self.findings = read_isolated(data, engine.get_variant(game) if game else None)
        except RefusedFileError as error:
            raise forms.ValidationError(f"Nothing was imported: {error}.") from error
        return given
