import csv
import io
from contextlib import suppress
from dataclasses import replace
from datetime import date

from hypothesis import example, given, settings
from hypothesis import strategies as st

from games.dealfiles import WRITERS, Entry, Fault, RefusedFileError
from games.dealfiles.microsoft import number_of
from games.engine import get_variant, variants
from games.engine.numbers import LAST_NUMBER, microsoft_deck
from tests.support.deal_files import board_text, entries, layout, read, shuffle

games = st.sampled_from(list(variants()))
seeds = st.integers(0, 10**6)
notes = st.text("=+-@'\",;\t\r\n #{aå♥\u2028", max_size=8) | st.just("deck")
days = st.none() | st.dates(date(2000, 1, 1), date(2099, 12, 31))


@st.composite
def deals(draw):
    game = draw(games)
    return Entry(game, shuffle(game, draw(seeds)), draw(days), note=draw(notes), public=False)


@settings(max_examples=40)
@given(st.lists(deals(), min_size=1, max_size=3), st.sampled_from(list(WRITERS)))
def test_what_is_written_reads_back_unchanged(written, form):
    assert entries("".join(WRITERS[form](written))) == written


@settings(max_examples=40)
@given(notes)
@example('=HYPERLINK("x")')
def test_no_cell_of_an_export_is_a_formula(note):
    entry = replace(Entry("golf", shuffle("golf")), note=note, title=note)
    _, row = csv.reader(io.StringIO("".join(WRITERS["csv"]([entry])), newline=""))
    assert not [cell for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


@settings(max_examples=40)
@given(games, seeds, st.sampled_from(["utf-8-sig", "utf-16", "utf-16-le"]), st.randoms())
def test_a_board_keeps_its_layout_through_any_mix_of_spellings(game, seed, encoding, random):
    deck = shuffle(game, seed)
    text = board_text(game, deck).replace("\n", random.choice(["\n", "\r\n", " \n\n"]))
    for card in random.sample(deck, 8):
        spelling = card.replace("T", "10").translate(str.maketrans("CDHS", "♣♦♥♠"))
        text = text.replace(card, random.choice([spelling, card.lower()]))
    [entry] = entries(text.encode(encoding), game)
    assert layout(game, entry.deck) == layout(game, deck)


@settings(max_examples=40)
@given(st.integers(1, LAST_NUMBER))
@example(LAST_NUMBER)
def test_a_microsoft_deck_gives_away_its_number_and_no_other_deck_has_one(number):
    deck = microsoft_deck(number)
    assert number_of(deck) == number
    assert number_of((deck[1], deck[0], *deck[2:])) is None


SAMPLES = [
    *(board_text(game, shuffle(game)) for game in ("penguin", "klondike", "spider")),
    *(
        "".join(write([Entry("golf", shuffle("golf"), date(2027, 1, 2))]))
        for write in WRITERS.values()
    ),
]


@settings(max_examples=150)
@given(st.sampled_from(SAMPLES), st.integers(0, 400), st.integers(0, 30), st.binary(max_size=6))
def test_a_damaged_file_gives_only_whole_packs_and_clear_faults(sample, at, length, noise):
    data = sample.encode()
    with suppress(RefusedFileError):
        for line, found in read(data[:at] + noise + data[at + length :]):
            assert line >= 1
            if isinstance(found, Fault):
                assert found.cause.isprintable()
            else:
                assert sorted(found.deck) == sorted(get_variant(found.game).pack)
