"""Text reads the same however it was saved."""

import pytest

from game.base.errors import UserError
from game.base.files import read_text

NAMES = ["Nürburgring", "Côte d'Azur", "São Paulo", "“Oval”", "½ mile", "€5 toll", "Škoda ring", "Ö"]
FORMS = ["{}", 'format = 1\nname = "{}"\n', "1.5,2\n" * 50_000 + "# {}"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("form", FORMS, ids=["bare", "short", "long"])
def test_one_short_name_is_enough_to_tell_the_encoding(tmp_path, encoding, form):
    for text in map(form.format, NAMES):
        (tmp_path / "a").write_text(text, encoding, newline="\r\n")
        assert read_text(tmp_path / "a") == text


def test_a_title_in_any_other_encoding_leaves_the_numbers_readable(tmp_path):
    (tmp_path / "a").write_text("鈴鹿、サーキット\n1,2", "shift-jis")
    assert read_text(tmp_path / "a").endswith("\n1,2")


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (b"\xef\xbb\xbf", "empty"), (bytes(range(256)), "not a text file")]
)
def test_what_is_not_text_is_refused(tmp_path, content, cause):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        read_text(tmp_path / "a")
