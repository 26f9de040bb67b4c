"""Text that is fit to show."""

import re
from pathlib import Path

JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # part of how Persian and some emoji are spelt


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    return "".join(each if each.isprintable() or each in JOINERS else " " for each in text)


def encodable(text: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which no JSON file or font can take."""
    return re.sub("[\ud800-\udfff]", "\N{REPLACEMENT CHARACTER}", text)


def tidy_name(name: object) -> str:
    """A name from a file, fit to show on one line."""
    return " ".join(printable(name[:400]).split())[:80].strip() if isinstance(name, str) else ""


def name_for(path: Path, *wanted: str | None) -> str:
    """A track's name: the first of these that is fit to show, or else its file's."""
    return next(filter(None, map(tidy_name, (*wanted, path.stem))), "Road")
