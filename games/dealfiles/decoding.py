"""Turns a file's bytes into lines, however it was saved."""

import codecs
import re

from games.dealfiles.entries import LARGEST_FILE, RefusedFileError

# Room for the most deals as boards, with empty lines between.
_MOST_LINES = 1_000_000
# UTF-32 comes first, since its mark begins like that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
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


def text_of(data: bytes) -> str:
    if len(data) > LARGEST_FILE:
        raise RefusedFileError("the file is larger than 10 MB; split it")
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise RefusedFileError(f"the file is {kind}")
    text = NOISE.sub("", _decode(data))
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise RefusedFileError(f"the file has more than {_MOST_LINES:,} lines; split it")
    return text


def lines_of(text: str) -> list[str]:
    """The lines with their ends, which a quoted cell may need."""
    return _LINE.findall(text)


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    # Without a mark, UTF-16 shows by the zero in every other byte.
    even, odd = data[0:400:2], data[1:400:2]
    for encoding, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if high.count(0) - low.count(0) > len(high) / 3:
            return data.decode(encoding, errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Line by line, for a file that two programs have written to.
        return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
