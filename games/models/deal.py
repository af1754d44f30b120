import hashlib
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.db import models
from django.http import Http404
from django.utils.translation import gettext as _

from games import engine
from games.engine import rule_file

# In place of a digest, for what an earlier release stored. See `games.deals.rule_changes`.
UNSTATED_RULES, LOST_RULES = "", "lost"
# The few deals that are more than a shuffle and its verdict. They have an index of their own.
UNUSUAL = ~models.Q(source="shuffle", review="", note="", review_note="") | models.Q(
    verdict="unknown"
)


class LostRulesError(Http404):
    """The deal's rule file changed or went before rules were stored. Its pages are not found."""

    def __init__(self) -> None:
        super().__init__(_("The rules that this deal was played under are gone."))


def current_rules(path: str = "") -> models.Q:
    """Matches the deals or puzzles whose rules a file still has. `path` is such as `deal__`."""
    digests = [variant.digest for variant in engine.all_variants().values()]
    return models.Q((f"{path}rules_digest__in", digests))


def count_by_game(rows: models.QuerySet[Any], games: Collection[str]) -> Counter[str]:
    """How many of these deals or puzzles each of the variants has, in one query."""
    counts = rows.filter(game__in=games).values_list("game").annotate(count=models.Count("*"))
    return Counter(dict(counts))


def name_of_game(slug: str) -> str:
    """A variant's English name, also after its file has gone."""
    if variant := engine.all_variants().get(slug):
        return variant.name
    stored = Deal.objects.filter(game=slug).exclude(rules="").values_list("rules", flat=True).last()
    return rule_file.from_text(stored).name if stored else slug


@lru_cache(maxsize=128)
def _earlier_rules(stored: str, present: engine.Variant | None) -> engine.Variant:
    variant = rule_file.from_text(stored)
    return replace(variant, name=present.name, game=present.game) if present else variant


def layout_digest(opening: engine.Position) -> str:
    # Identifies a layout. The deck would not do: in Penguin, several decks give one layout.
    layout = "/".join("".join(opening.cards(pile)) for pile in opening.piles)
    return hashlib.blake2b(layout.encode(), digest_size=16).hexdigest()


class Deal(models.Model):
    """A variant's rules and a deck, with the solver's verdict on it."""

    class Verdict(models.TextChoices):
        WON = "won", "Winnable"
        LOST = "lost", "Unwinnable"
        UNKNOWN = "unknown", "Undecided"

    class Source(models.TextChoices):
        SHUFFLE = "shuffle", "Shuffled here"
        ORDER = "order", "Ordered"
        IMPORT = "import", "Imported"
        NUMBER = "number", "By number"
        GIVEN = "given", "Given to a tournament"

    class Review(models.TextChoices):
        NONE = "", "Not reviewed"
        APPROVED = "approved", "Approved"
        REJECTED = "rejected", "Rejected"

    game = models.CharField(max_length=32)
    deck = models.TextField()
    rules_version = models.PositiveSmallIntegerField()
    rules = models.TextField(
        default="", db_default="", editable=False, help_text="As when the deal was first stored."
    )
    rules_digest = models.CharField(max_length=16, default="", db_default="", editable=False)
    layout_digest = models.CharField(max_length=32, editable=False)
    number = models.PositiveIntegerField("Microsoft number", null=True, unique=True)
    verdict = models.CharField(max_length=8, choices=Verdict)
    states = models.PositiveBigIntegerField("positions searched", default=0)
    cpu_ms = models.FloatField("search time (ms)", default=0)
    source = models.CharField(max_length=8, choices=Source, default=Source.SHUFFLE)
    review = models.CharField(max_length=8, choices=Review, default=Review.NONE, blank=True)
    review_note = models.CharField(max_length=500, default="", blank=True)
    note = models.TextField(default="", blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "layout_digest", "rules_digest"], name="one_deal_per_layout"
            )
        ]
        indexes = [
            models.Index(fields=["game", "verdict"], name="deal_by_verdict"),
            models.Index(fields=["id"], condition=UNUSUAL, name="unusual_deals"),
        ]

    def __str__(self) -> str:
        return f"{name_of_game(self.game)} deal {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.rules:
            self.rules, self.rules_digest = rule_file.to_text(self.variant), self.variant.digest
        self.layout_digest = layout_digest(self.opening())
        super().save(*args, **kwargs)

    @property
    def variant(self) -> engine.Variant:
        """The rules that it was solved under, whatever its file says now."""
        present = engine.all_variants().get(self.game)
        if present and self.rules_digest in (present.digest, UNSTATED_RULES):
            return present
        if self.rules:
            return _earlier_rules(self.rules, present)
        raise LostRulesError

    @property
    def has_current_rules(self) -> bool:
        present = engine.all_variants().get(self.game)
        return present is not None and self.rules_digest in (present.digest, UNSTATED_RULES)

    @property
    def proved(self) -> "ProvedDeal | None":
        return getattr(self, "proveddeal", None)

    def opening(self) -> engine.Position:
        return engine.deal(self.variant, engine.parse_deck(self.deck, self.variant.pack))


class ProvedDeal(Deal):
    """A deal with a winning line. Dailies point here, so the database keeps other deals out."""

    proof = models.TextField()
    par = models.PositiveSmallIntegerField(help_text="The number of moves in the proof.")
    grade = models.PositiveSmallIntegerField(help_text="From 1, easy, to 5, hard.")
    hardness = models.FloatField(null=True, editable=False, help_text="The score behind the grade.")
    is_public = models.BooleanField(
        default=False,
        help_text="Free play has it, so it is never a daily. Settled when it is made.",
    )
    is_raced = models.BooleanField(
        default=False, help_text="It went to a race or to duels, so it is never a daily."
    )
    careful_percent = models.PositiveSmallIntegerField(
        null=True, editable=False, help_text="How often the ordinary bot wins, if cards are hidden."
    )
    is_lottery = models.BooleanField(
        null=True, editable=False, help_text="That is too seldom for a daily. Null until measured."
    )
    times_served = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~models.Q(proof=""), name="proof_is_not_empty"),
            models.CheckConstraint(condition=models.Q(grade__range=(1, 5)), name="grade_1_to_5"),
        ]
        # Most deals of a busy site are neither, as they have gone to duels and races.
        indexes = [
            models.Index(
                fields=["deal_ptr"],
                condition=models.Q(is_public=False, is_raced=False),
                name="secret_deals",
            ),
            models.Index(
                fields=["grade", "times_served", "deal_ptr"],
                condition=models.Q(is_public=True),
                name="public_deals",
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        moves = self.proof.split()
        if not engine.is_won(engine.play_line(self.opening(), moves)):
            raise ValueError("the proof does not win this deal")
        self.verdict, self.par = Deal.Verdict.WON, len(moves)
        super().save(*args, **kwargs)
