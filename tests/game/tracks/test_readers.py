import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base import files, tuning
from game.base.errors import UserError
from game.tracks.catalogue import load_track, with_plan
from game.tracks.layout.centreline import trace
from game.tracks.plan import Building
from tests.support.roads import OVAL_TOML

HEADER = "# x_m,y_m,w_tr_right_m,w_tr_left_m"
ROWS = [f"{150 * math.cos(n / 10):.3f},{90 * math.sin(n / 10):.3f},4.5,6.25" for n in range(63)]
CSV = "\n".join([HEADER, *ROWS]) + "\n"


def saved(tmp_path, name, content):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def points(tmp_path, name, content):
    return with_plan(saved(tmp_path, name, content), lambda plan: (plan.closed, plan.points))


def refusal(tmp_path, name, content):
    with pytest.raises(UserError) as caught:
        load_track(str(saved(tmp_path, name, content)))
    assert name in str(caught.value)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_a_csv_gives_right_then_left_widths_and_closes_itself(tmp_path):
    closed, plan = points(tmp_path, "a.csv", CSV)
    assert (closed, len(plan), plan[0].x, plan[0].half_widths) == (True, 63, 150, (6.25, 4.5))
    assert points(tmp_path, "a.csv", "\n".join(ROWS[:45]))[0] is False


@pytest.mark.parametrize(
    "content",
    [
        CSV.encode("utf-8-sig"),
        CSV.encode("utf-16"),
        CSV.replace("\n", "\r\n"),
        CSV.replace("\n", "\r"),
        CSV.replace(",", ";").replace(".", ","),
        CSV.replace(",", "\t"),
        CSV.replace(",", "   "),
        CSV.replace(",", " , "),
        CSV.replace("\n", ",\n,,,,\n\n"),
        "Nürburg, 2024\n\n".encode("cp1252") + CSV.upper().encode(),
        "\n".join(ROWS),
        "\n".join('"' + row.replace(",", '","') + '"' for row in CSV.splitlines()),
        "\n".join(["Left,Right,Y,X", *(",".join(row.split(",")[::-1]) for row in ROWS)]),
        "\n".join([HEADER, *ROWS[:9], "# a remark", HEADER[2:], *ROWS[9:]]),
    ],
    ids=range(14),
)
def test_a_csv_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    assert points(tmp_path, "b.CSV", content) == points(tmp_path, "a.csv", CSV)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", "empty"),
        (b"\x89PNG\0\0", "not a text file"),
        (HEADER, "no rows of numbers"),
        (CSV.replace(ROWS[4], "1,oops,4,4"), "line 6, column 2 (y): 'oops' is not a number"),
        (CSV.replace(ROWS[0], "15o,0,4,4"), "line 2, column 1 (x)"),
        ("\n".join(["x,y", "15o,0", "1,2", "3,4"]), "line 2, column 1 (x)"),
        (CSV.replace(ROWS[4], "1,nan,4,4"), "line 6"),
        (CSV.replace(ROWS[4], "#N/A,2,4,4"), "line 6, column 1 (x): '#N/A' is not a number"),
        (CSV.replace(ROWS[0], "#DIV/0!,0,4,4"), "line 2, column 1 (x)"),
        (CSV.replace(ROWS[4], "1,2"), "line 6, column 3 (right): the value is missing"),
        (CSV.replace(ROWS[4], "1,5,2,5,4,4"), "line 6: 6 values"),
        (CSV.replace(ROWS[4], ROWS[4].replace("4.5", "-4.5")), "line 6: the road is"),
        (CSV.replace(ROWS[4], "9e7,0,4,4"), "100 km"),
        ("45.1,7.2\n45.2,7.3\n", "look like degrees. Add a header"),
        ("lat,lon\n45.1,7.2\n145.2,7.3\n", "line 3: the latitude is 145.2"),
        ("1,2,3\n4,5,6\n", "cannot tell what 3 columns mean"),
        ("0,0\n10,0\n10,10\n", "300 m"),
        ("5,5\n5,5\n", "the road is 0 m long"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_bad_csv_is_refused_with_its_place_and_cause(tmp_path, content, expected):
    assert expected in refusal(tmp_path, "bad.csv", content)


@pytest.mark.parametrize(
    "content",
    [
        OVAL_TOML.encode("utf-8-sig"),
        OVAL_TOML.replace("\n", "\r\n"),
        OVAL_TOML.replace("points", 'Kind = "Circuit"\nPoints').replace("radius", "RADIUS"),
        OVAL_TOML.encode("utf-16"),
        OVAL_TOML.replace("\n]", "\n\n\t{ x = 0, y = 0 }\n]"),
        OVAL_TOML.replace(" = ", " =\N{NO-BREAK SPACE}").replace('"Oval"', "“Oval”").replace("-", "−"),
    ],
    ids=range(6),
)
def test_a_track_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    assert points(tmp_path, "b.toml", content) == points(tmp_path, "a.toml", OVAL_TOML)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("format = 1", "", "'format' is missing"),
        ("format = 1", "format = 2", "format 2"),
        ("format = 1", 'format = "1"', "must be a plain whole number"),
        ("bank = 4", "bank = ", "line 6"),
        ("bank = 4", "bnak = 4", "line 6: unknown key 'bnak'. Did you mean 'bank'?"),
        ("bank = 4", 'bank = "steep"', "line 6: bank: expected a number, got text"),
        ("bank = 4", "bank = 80", "line 6: bank"),
        ("x = 100, y = 200", "x = 100", "line 6: 'y' is missing"),
        ("x = 100, y = 200", "x = nan, y = 200", "line 6: x and y"),
        ("width = 16", "width = 0", "line 7: the road is 0 + 0 m wide"),
        ("35, bank", "95, bank", "line 5: the next point is 100 m away"),
        ("x = 0, y = 0 },", "x = 0, y = 0 }, { x = 1, y = 90 }, { x = 2, y = 20 },", "line 4: the bend here"),
        ("height = 3", "height = 300", "slope"),
        ('name = "Oval"', 'theme = "forrest"', "line 2: unknown theme 'forrest'. Did you mean 'forest'?"),
        ('name = "Oval"', 'kind = "loop"', "line 2: kind"),
        ('name = "Oval"', 'landmarks = [{ model = "chaple", at = 9 }]', "line 2: unknown landmark 'chaple'"),
        ('name = "Oval"', 'landmarks = [{ model = "tunnel", at = 600 }]', "line 2: the tunnel reaches 800 m"),
        ('name = "Oval"', 'landmarks = [{ model = "mast", at = 9, side = "up" }]', "line 2: side"),
        ('name = "Oval"', "name = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_track_file_is_refused_with_its_line_and_cause(tmp_path, old, new, expected):
    assert expected in refusal(tmp_path, "bad.toml", OVAL_TOML.replace(old, new))


def test_points_may_be_tables_and_mistakes_in_them_have_lines_too(tmp_path):
    text = "format = 1\n" + "".join(
        f"[[points]]\nx = {x}\ny = {y}\n" for x, y in [(0, 0), (0, 200), (200, "true")]
    )
    assert "line 10: y" in refusal(tmp_path, "bad.toml", text)


def test_an_oversized_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_MB", 1)
    assert "limit of 1 MB" in refusal(tmp_path, "big.csv", CSV * 1000)


@settings(max_examples=300)
@given(
    st.sampled_from([("a.toml", OVAL_TOML), ("a.csv", CSV)]),
    st.integers(0, 400),
    st.integers(0, 9),
    st.text('0123456789-.,;e"=[]{}#\n xy', max_size=6),
)
def test_a_damaged_file_either_reads_or_gets_a_message(tmp_path_factory, sample, at, removed, added):
    name, text = sample
    path = saved(tmp_path_factory.getbasetemp(), name, text[:at] + added + text[at + removed :])
    try:
        outcome = with_plan(path, lambda plan: trace(plan, tuning.load("building", Building))).length_m >= 300
    except UserError as error:
        outcome = name in str(error)
    assert outcome
