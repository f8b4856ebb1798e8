"""Cutting the stream into keys, whatever the link did to it."""

from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from textual import events

from cvtutor.frontends.textual.terminal.keyboard import Keyboard
from tests.support.terminal import pasted


def heard(*reads):
    keyboard = Keyboard("utf-8")
    messages = [message for data in reads for message in keyboard.feed(data)]
    messages += keyboard.flush()
    return [[m.text] if isinstance(m, events.Paste) else m.key for m in messages]


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        (b"a\x7f\r", ["a", "backspace", "enter"]),
        (b"\x1b", ["escape"]),
        (b"\x1bg1\x1b[B", ["escape", "g", "1", "down"]),
        (b"\x1b\x1b?", ["escape", "escape", "question_mark"]),
        (b"\x1bOA\x1b[[A\x1b[3$\x1b[1;5D", ["up", "f1", "shift+delete", "ctrl+left"]),
        (b"\x1bb\x1b\x7f", ["ctrl+left", "ctrl+w"]),
        (b"\x1b[?62;22cx", ["x"]),  # a terminal's answer to some other program
        (b"\x1b[M qqx", ["x"]),  # a click at column 81 of row 81, in the old encoding
    ],
)
def test_keys(sent, keys):
    assert heard(sent) == keys


@given(st.lists(st.integers(0, 40)))
def test_it_does_not_matter_where_the_reads_end(cuts):
    text = "q\x1b[A\r漢\x1b"
    sent = f"é\x1b[6~{pasted(text)}z".encode()
    edges = [0, *sorted(cuts), len(sent)]
    reads = [sent[start:end] for start, end in pairwise(edges)]
    assert heard(*reads) == ["é", "pagedown", [text], "z"]


def test_a_pause_does_not_end_a_paste_but_ctrl_c_does():
    keyboard = Keyboard("utf-8")
    assert not list(keyboard.feed(b"\x1b[200~half"))
    assert not keyboard.undecided
    assert heard(b"\x1b[200~half", b"\x03") == [["half"], "ctrl+c"]


@given(st.lists(st.binary(max_size=12) | st.sampled_from([b"\x1b", b"\x1b[", b"u", b"99999999"])))
@example([b"\x1b[2000000u", b"\x1b[99999999999999999999u"])
def test_no_bytes_stop_the_keyboard(reads):
    keyboard = Keyboard("utf-8")
    for data in [*reads, b"\x03"]:
        last = list(keyboard.feed(data))
    assert last[-1].key == "ctrl+c"
