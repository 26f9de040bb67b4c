import errno
import os
import time

import pytest

from game.base.errors import UserError
from game.base.writing import write_atomically, write_or_explain


@pytest.fixture
def held_open(tmp_path, monkeypatch):
    """A file with a reader, which on every system stops it being replaced, as it does on Windows."""
    (path := tmp_path / "saved").write_bytes(b"old")
    replace = os.replace

    def refusing(*paths):
        if not reader.closed and os.name != "nt":
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    with path.open("rb") as reader:
        monkeypatch.setattr(os, "replace", refusing)
        yield path, reader


def test_a_write_waits_for_a_reader_to_let_go(held_open, monkeypatch):
    path, reader = held_open
    monkeypatch.setattr(time, "sleep", lambda _: reader.close())
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_reader_that_never_lets_go_gets_a_message_and_keeps_the_old_file(held_open, monkeypatch):
    path, _ = held_open
    monkeypatch.setattr(time, "sleep", lambda _: None)
    with pytest.raises(UserError, match="saved: cannot be written"):
        write_or_explain(path, b"new")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"old", [path])
