"""Decodes a file's bytes and splits them into lines, whatever the encoding."""

import re

import chardet

from games.dealfiles.entries import LARGEST_FILE, RefusedFileError

# These two can only be guessed from their letters, so the curator is told which was used.
GUESSED = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman"}
# Enough for `MOST_DEALS` boards, with empty lines between them.
_MOST_LINES = 1_000_000
# The encodings of the site's languages. A short note is too little to choose among all others.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *GUESSED]
# Long ASCII stretches are cut from the sample, as they would outweigh the letters that differ.
_LONG_ASCII = re.compile(rb"([\s!-~]{32})[\s!-~]+([\s!-~]{16})")
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel or Word document; save it as CSV or plain text",
    b"\x1f\x8b": "compressed; unpack it first",
    b"%PDF": "a PDF; paste its text instead",
    b"{\\rtf": "rich text; save it as plain text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# Terminal colours, byte-order and end-of-file marks, and characters that a database cannot store.
NOISE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00\x1a\x1b\ufeff\ud800-\udfff]")
_LINE = re.compile(r"[^\r\n]*(?:\r{0,2}\n|\r)|[^\r\n]+")


def encoding_of(data: bytes) -> str:
    sample = _LONG_ASCII.sub(rb"\1\2", data)
    found = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"


def text_of(data: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    if len(data) > LARGEST_FILE:
        raise RefusedFileError("the file is larger than 10 MB; split it")
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise RefusedFileError(f"the file is {kind}")
    if max(data.count(b"\n"), data.count(b"\r")) > _MOST_LINES:
        raise RefusedFileError(f"the file has more than {_MOST_LINES:,} lines; split it")
    encoding = encoding_of(data)
    return NOISE.sub("", data.decode(encoding, errors="replace")), encoding


def lines_of(text: str) -> list[str]:
    """The lines with their ends, which a quoted cell may need."""
    return _LINE.findall(text)
