"""Reading people's files into typed records."""

import math
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import charset_normalizer
import msgspec
import msgspec.inspect

from game.base.errors import UserError, did_you_mean

T = TypeVar("T")

MAX_FILE_MB = 50
MAX_JSON_ITEMS, MAX_TOML_ITEMS, MAX_KEY_PARTS = 7_000_000, 500_000, 32
DEEP_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_KEY_PARTS}}}"""
)
ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # the last takes any bytes
FORMAT = 1


@contextmanager
def explaining_read_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise UserError(f"{path}: no such file") from None
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from None


def read_bytes(path: Path) -> bytes:
    with explaining_read_errors(path), path.open("rb") as file:
        raw = file.read(MAX_FILE_MB * 2**20 + 1)
    if len(raw) > MAX_FILE_MB * 2**20:
        raise UserError(f"{path}: larger than the limit of {MAX_FILE_MB} MB")
    return raw


def read_text(path: Path) -> str:
    """The text of a file, however an editor or a spreadsheet saved it, with plain newlines."""
    return as_text(path, read_bytes(path))


def as_text(path: Path, raw: bytes) -> str:
    # With next to no sample, the first that fits is taken. Statistics misread short names, such as "½ mile".
    fits = charset_normalizer.from_bytes(
        raw, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=ENCODINGS, preemptive_behaviour=False
    )
    text = str(fits.best())
    if "\0" in text:
        raise UserError(f"{path}: not a text file")
    if not text.strip():
        raise UserError(f"{path}: the file is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_items(path: Path, text: str, marks: str, most: int) -> None:
    """A parser spends time and memory on each item, so the marks that set items apart are counted first."""
    if sum(map(text.count, marks)) > most:
        raise UserError(f"{path}: it holds more than the limit of {most:,} separate items")


def check_json_size(path: Path, text: str) -> None:
    check_items(path, text, "{[,:", MAX_JSON_ITEMS)


def parse_json(path: Path, text: str, fault: str) -> dict[str, Any]:
    check_json_size(path, text)
    try:
        return msgspec.json.decode(text, type=dict)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"{path}: {fault}: {error}") from None


def parse_toml(path: Path, text: str, more_items: int = 0) -> dict[str, Any]:
    check_items(path, text, "{[,=.\\\n", MAX_TOML_ITEMS + more_items)
    if deep := DEEP_KEY.search(text):  # parsing one takes time by the square of its length
        line = text.count("\n", 0, deep.start()) + 1
        raise UserError(f"{path}, line {line}: a key has more than the limit of {MAX_KEY_PARTS} dotted parts")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise UserError(f"{path}: not valid TOML: {error}") from None
    except RecursionError:
        raise UserError(f"{path}: not valid TOML: nested too deeply") from None


def check_format(path: Path, document: dict[str, Any]) -> None:
    version = document.get("format")
    if version is None:
        raise UserError(f"{path}: 'format' is missing. Begin the file with: format = {FORMAT}")
    if type(version) is not int:
        raise UserError(f"{path}: format {version!r} must be a plain whole number, such as {FORMAT}")
    if version != FORMAT:
        raise UserError(
            f"{path}: format {version!r} is not one that this version of Rampage reads ({FORMAT})"
        )


def decode(path: Path, document: object, kind: type[T], text: str = "") -> T:
    """Validate a parsed file. With its `text`, mistakes get a line number."""
    try:
        return msgspec.convert(document, kind)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$")
    place = place.strip(".`")
    if unknown := re.search(r"unknown field `(.*)`", cause, re.DOTALL):
        cause = f"unknown key {unknown[1]!r}. {did_you_mean(unknown[1], _keys_at(kind, place))}"
        place = f"{place}.{unknown[1]}".strip(".")
    elif missing := re.search(r"missing required field `(.*)`", cause):
        cause = f"'{re.sub('_ticks$', '_s', missing[1])}' is missing"  # files give times in seconds
    else:
        cause = f"{place.rpartition('.')[2]}: {in_plain_words(cause)}".strip(": ")
    raise UserError(f"{locate(path, text, place)}: {cause}")


def _keys_at(kind: type, place: str) -> list[str]:
    """Those that belong in the table at a place such as `points[3]`."""
    found: Any = msgspec.inspect.type_info(kind)
    for key in [*re.findall(r"[A-Za-z_]\w*", place), None]:
        while not hasattr(found, "fields"):  # through lists and choices, to their table
            found = getattr(found, "item_type", None) or getattr(found, "value_type", None) or found.types[0]
        fields = {field.encode_name: field.type for field in found.fields}
        found = fields.get(key)
    return list(fields)


def in_plain_words(cause: str) -> str:
    words = {"float": "a number", "int": "a whole number", "str": "text", "bool": "true or false"}
    words |= {"array": "a list", "object": "a table"}
    cause = re.sub(r"`(\w+)[^`]*`", lambda kind: words.get(kind[1], kind[1]), cause)
    return cause.replace("Expected", "expected").replace("Invalid enum value", "there is no such choice as")


def locate(path: Path, text: str, place: str) -> str:
    """The file's name with the line of a place such as `points[3].bank`, as far as that can be found."""
    code = re.sub(r'"[^"\n]*"|#.*', lambda hidden: " " * len(hidden[0]), text)
    offset = None
    for key, index in re.findall(r"(\w+)(?:\[(\d+)\])?", place):
        found = re.compile(rf"\b{key}\s*=|\[\[?\s*{key}\s*\]", re.IGNORECASE).search(code, offset or 0)
        if found is None:
            break
        offset = found.start()
        if index:
            items = [item.start() for item in re.compile(rf"\{{|\[\[\s*{key}\b").finditer(code, offset)]
            offset = items[int(index)] if int(index) < len(items) else offset
    return str(path) if offset is None else f"{path}, line {code.count(chr(10), 0, offset) + 1}"
