"""Files that are cheap to write and could be dear to read. Each reader's first cases are these."""

import struct

from tests.support.surveys import fit_of, gpx_of, kml_of, zipped

SIZE = 45_000_000
MOST_S, MOST_MB = 10.0, 1000  # to refuse one


def filled(unit, before="", after="", size=SIZE):
    return lambda: (before + unit * (size // len(unit)) + after).encode()


def in_xml(wrap, unit, size=SIZE):
    return filled(unit, *wrap("@").split("@"), size)


def numbered(pattern, count, before="", after=""):
    return lambda: (before + "".join(map(pattern.format, range(count))) + after).encode()


def fit_with(fields, count):
    definition = struct.pack("<BBBHB", 0x40, 0, 0, 20, fields) + b"\x03\x01\x02" * fields
    return lambda: fit_of(definition + (b"\0" + b"\1" * fields) * count)


JSON = (
    *(filled(unit, '{"features": [', "0]}") for unit in ("{},", "[],", "0,", '{"a":{}},', '"",')),
    filled("{},", '{"features": [', "0]}", size=10_000_000),
    filled("[],", '{"type": "MultiLineString", "coordinates": [', "[]]}", size=10_000_000),
    filled("[[1,2]],", '{"type": "MultiLineString", "coordinates": [', "[]]}", size=7_000_000),
    filled('{"a":', size=SIZE),
)
TOML = (
    filled("a.", "format = 1\n", "a = 1", size=60_000),
    filled('"a" . ', "format = 1\n[", "a]", size=180_000),
    numbered("{{x={},y=0}},", 1_000_001, "format = 1\npoints = [", "]"),
    numbered("[[points]]\nx={}\ny=0\n", 1_000_001, "format = 1\n"),
    numbered("[a{}.a.a.a.a.a.a.a.a.a.a.a.a]\n", 1_000_000),
    *(filled(unit, "format = 1\npoints = [", "]") for unit in ("{},", "0,", "\n", "[],")),
    filled("\\n", 'format = 1\nname = "', '"'),
)
CSV = (
    *(
        filled(unit, "x,y\n")
        for unit in ("\n", ",\n", ",", " ", '"', "a\n", "#\n", "1,2\n", "1", "," * 99 + "\n")
    ),
    *(
        filled(unit, "x,y\n", size=2_900_000 * len(unit))
        for unit in ("\n", ",,,,\n", "a,b\n", "x,y\n", ",,1\n")
    ),
    filled("a,", "lat,lon\n1,2\n"),
)


def xml(wrap):
    return (
        *(in_xml(wrap, unit) for unit in ("<a/>", "<a>", "&", "<![CDATA[", "<!---->", " ")),
        *(
            in_xml(wrap, unit, 3_200_000 * len(unit) // marks)
            for unit, marks in (("<a/>b", 1), ('<a b="c"/>', 2))
        ),
    )


BOMBS = {
    "track": TOML,
    "csv": CSV,
    "gpx": (*xml(gpx_of), in_xml(gpx_of, "<trk/>", 18_000_000)),
    "kml": (
        *xml(kml_of),
        in_xml(lambda text: kml_of(f"<LineString><coordinates>{text}</coordinates></LineString>"), "1,2 "),
    ),
    "kmz": (lambda: zipped(doc_kml=b" " * 300_000_000),),
    "tcx": xml(lambda text: f"<TrainingCenterDatabase>{text}</TrainingCenterDatabase>"),
    "fit": (fit_with(0, 5_000_000), fit_with(15, 299_000), fit_with(255, 20_000), fit_with(1, 20_000_000)),
    **dict.fromkeys(("geojson", "checkpoint", "incident"), JSON),
}
