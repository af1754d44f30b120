"""The types of a guide's written text. The rest of a guide is generated from the rule file."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Text: TypeAlias = "StrOrPromise"


class Note(NamedTuple):
    """A tip or a question. The tests require evidence for each, found by its English heading."""

    heading: Text
    text: Text


@dataclass(frozen=True)
class Prose:
    description: Text
    goal: Text
    tips: tuple[Note, ...] = ()
    questions: tuple[Note, ...] = ()
    relatives: tuple[str, ...] = ()
    contrast: Text = ""
