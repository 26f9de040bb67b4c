"""XML, for the readers of GPX, TCX and KML."""

import math
import re
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from game.base.errors import UserError
from game.base.files import as_text, check_items
from game.base.libraries import import_lxml
from game.tracks.formats.pieces import NO_FIX, Fix

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"

MAX_ITEMS = 3_300_000  # tags and attributes
OLD_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["'](?!utf|ansi)""", re.IGNORECASE)
ENTITIES = re.compile(r"<!(ENTITY|DOCTYPE[^>\[]{0,400}\[)")
BARE_AMPERSAND = re.compile(
    rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)", re.DOTALL
)


def read_xml(path: Path, raw: bytes, kind: str, root: str) -> Element:
    import_lxml()
    from lxml import etree

    text = as_text(path, raw)
    check_items(path, text, "<=&", MAX_ITEMS)
    if declared := ENTITIES.search(text):
        line = text.count("\n", 0, declared.start()) + 1
        raise UserError(f"{path}, line {line}: it declares XML entities, which {kind} never needs")
    if not re.search(rf"<(?:[\w.-]+:)?{root}\b", text):
        raise UserError(f"{path}: not a {kind} file: it has no <{root}> element")
    # Editors convert a file and leave its declaration, so one is believed only where UTF-8 does not fit.
    is_believed = OLD_ENCODING.match(raw) and "\N{REPLACEMENT CHARACTER}" in raw.decode(errors="replace")
    source = (raw if is_believed else text.encode()).lstrip()
    source = BARE_AMPERSAND.sub(lambda found: found[1] or b"&amp;", source)  # some exporters escape nothing
    parser = etree.XMLParser(
        encoding=None if is_believed else "utf-8",
        resolve_entities=False,
        huge_tree=True,
        remove_comments=True,
    )
    try:
        return etree.fromstring(source, parser)
    except etree.XMLSyntaxError as error:
        cause = "nested too deeply" if "depth" in error.msg else " ".join(error.msg.split())[:200]
        raise UserError(f"{path}: not valid XML, or cut short: {cause}") from None


def fix_of(
    path: Path, point: Element, longitude: str | None, latitude: str | None, height: str | None
) -> Fix:
    def number(what: str, text: str | None) -> float:
        try:
            return float((text or "").replace(",", "."))
        except ValueError:
            problem = f"{text[:40]!r} is not a number" if text else "is missing"
            raise UserError(f"{path}, line {point.sourceline}: the {what} {problem}") from None

    if not (longitude or "").strip() and not (latitude or "").strip():
        return NO_FIX
    level = number("height", height) if height and height.strip() else math.nan
    return number("longitude", longitude), number("latitude", latitude), level
