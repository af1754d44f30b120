"""Our short frames, against the `websockets` library's."""

from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from config.operations.server import short_frames


@given(
    st.text(max_size=130) | st.text(st.characters(max_codepoint=127), min_size=120, max_size=130)
)
def test_short_text_is_read_and_written_as_the_library_does(text):
    frame, is_short = Frame(Opcode.TEXT, text.encode()), len(text.encode()) <= 125
    expected = text.encode() if text and is_short and text.isascii() else None
    assert short_frames.read(frame.serialize(mask=True)) == expected
    assert short_frames.write(text) == (frame.serialize(mask=False) if is_short else None)


def test_every_other_form_is_left_to_the_general_parser():
    whole = Frame(Opcode.TEXT, b"0123456789").serialize(mask=True)
    for data in (
        whole[:-1],
        whole + whole,
        Frame(Opcode.TEXT, b"0123456789").serialize(mask=False),
        Frame(Opcode.TEXT, b"0123456789", fin=False).serialize(mask=True),
        Frame(Opcode.BINARY, b"0123456789").serialize(mask=True),
        Frame(Opcode.PING, b"0123456789").serialize(mask=True),
    ):
        assert short_frames.read(data) is None
