"""Puts many wins in a site's database, by SQL."""

from typing import Any

from django.db import connection, models, transaction
from django.db.models import Max

from accounts.models import Player
from games.models import Daily, Run
from leaderboards.boards import results
from leaderboards.seasons import scoring
from tests.support.deals import make_result

_NUMBERS = (
    "WITH RECURSIVE numbers (n) AS (SELECT {} UNION ALL SELECT n + 1 FROM numbers WHERE n < {})"
)
_MODULUS = 1_000_003


def fill(daily: Daily, size: int) -> None:
    """Adds `size` wins. Times cluster near three minutes. Each filter keeps a fifth."""
    model = make_result(daily, 200_000)
    first = 1 + max(table.objects.aggregate(id=Max("pk"))["id"] for table in (Player, Run))
    numbers = _NUMBERS.format(f"CAST({first} AS bigint)", first + size - 2)
    one, two, three, four = (_scattered(factor) for factor in (7919, 104_729, 611_953, 350_377))
    name = "'Player ' || n"
    with transaction.atomic():
        _copy(model.player, numbers, username=name, name=name, name_key=name, is_guest="n %% 5 > 0")
        _copy(
            model,
            numbers,
            key="'run' || n",
            player_id="n",
            assisted="n %% 11 = 0",
            is_believable="n %% 5 = 1",
            ms=f"40000 + ({one} + {two}) / 10 + 60000000000 / (2000 + {three}) / 4",
            moves=f"70 + ({one} + {four}) / 25000",
        )
    analyse()
    results.sync(daily.runs.all())
    analyse()


def _scattered(factor: int) -> str:
    """SQL for a pseudo-random number up to a million, which is the same in both databases."""
    return f"((n * {factor} %% {_MODULUS}) * (n + {factor}) %% {_MODULUS})"


def _copy(model: models.Model, numbers: str, **formulas: str) -> None:
    """Inserts a copy of `model` for each number, with `formulas` for some columns."""
    columns: dict[str, str] = {}
    values: list[Any] = []
    for field in model._meta.concrete_fields:
        formula = ({"id": "n"} | formulas).get(field.attname)
        columns[connection.ops.quote_name(field.attname)] = formula or "%s"
        if not formula:
            values.append(field.get_db_prep_save(getattr(model, field.attname), connection))
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"{numbers} INSERT INTO {table} ({', '.join(columns)})"
            f" SELECT {', '.join(columns.values())} FROM numbers",
            values,
        )
        if connection.vendor == "postgresql":
            sequence = f"pg_get_serial_sequence('{table}', 'id')"
            cursor.execute(f"SELECT setval({sequence}, max(id)) FROM {table}")


def score_all() -> None:
    """In larger batches than a site's and without its pauses, as nobody else is writing."""
    usual, scoring.NOTES_AT_ONCE = scoring.NOTES_AT_ONCE, 20_000
    with transaction.atomic():
        scoring.catch_up()
    scoring.NOTES_AT_ONCE = usual
    analyse()


def analyse() -> None:
    """Updates PostgreSQL's statistics, as autovacuum would. SQLite gets no such help."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
