"""Turns a file's bytes into lines, however it was saved."""

import re

import charset_normalizer

from games.dealfiles.entries import LARGEST_FILE, RefusedFileError

# Room for the most deals as boards, with empty lines between.
_MOST_LINES = 1_000_000
# What programs in the site's languages write. Among all encodings, one note is too little to go by.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]
# Cards are the same in all of them, and would drown the few letters that differ.
_LONG_ASCII = re.compile(rb"([\s!-~]{24})[\s!-~]+([\s!-~]{8})")
_ODD = re.compile(r"[^\t\r\n -~]")
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel or Word document; save it as CSV or plain text",
    b"\x1f\x8b": "compressed; unpack it first",
    b"%PDF": "a PDF; paste its text instead",
    b"{\\rtf": "rich text; save it as plain text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# Terminal colours, marks of a start or an end, and what a database cannot store.
NOISE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00\x1a\x1b\ufeff\ud800-\udfff]")
_LINE = re.compile(r"[^\r\n]*(?:\r{0,2}\n|\r)|[^\r\n]+")


def encoding_of(data: bytes) -> str:
    """The library's likeliest, among those that give the most of what cards are written in."""
    # No text is too messy to count: suit symbols look like noise to the library.
    matches = charset_normalizer.from_bytes(
        _LONG_ASCII.sub(rb"\1\2", data), cp_isolation=_ENCODINGS, threshold=float("inf")
    )
    best = min(matches, key=lambda match: _odd_share(str(match)), default=None)
    return "utf_8_sig" if best is None or best.encoding == "utf_8" else best.encoding


def _odd_share(text: str) -> float:
    return len(_ODD.findall(text)) / max(len(text), 1)


def text_of(data: bytes) -> str:
    if len(data) > LARGEST_FILE:
        raise RefusedFileError("the file is larger than 10 MB; split it")
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise RefusedFileError(f"the file is {kind}")
    if max(data.count(b"\n"), data.count(b"\r")) > _MOST_LINES:
        raise RefusedFileError(f"the file has more than {_MOST_LINES:,} lines; split it")
    return NOISE.sub("", data.decode(encoding_of(data), errors="replace"))


def lines_of(text: str) -> list[str]:
    """The lines with their ends, which a quoted cell may need."""
    return _LINE.findall(text)
