"""argparse with plainer messages, and the kinds of value that flags take."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NoReturn

from game.base.errors import UserError, did_you_mean
from game.base.limits import MAX_PASSWORD
from game.base.words import encodable
from game.base.writing import check_replaceable

SIZE_RANGE = (64, 8192)
PNG_START = b"\x89PNG"


class Parser(ArgumentParser):
    """Reports a mistake in one line. Flags cannot be shortened, so that adding one never breaks a script."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)

    def add_switch(self, flag: str, help: str) -> None:
        self.add_argument(flag, action="store_true", help=help)

    def add_choice(
        self, flag: str, choices: Iterable[str], default: str | None = None, help: str = ""
    ) -> None:
        """In any letter case."""
        help = help or f"default {default}"
        self.add_argument(flag, type=str.lower, choices=list(choices), default=default, help=help)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        """Each command refuses a stray word itself, as only it knows which flag may have been meant."""
        options, unknown = super().parse_known_args(args, namespace)
        if unknown:
            flags = re.findall(r"--[\w-]+", self.format_usage())
            hint = f". {did_you_mean(unknown[0], flags)}" if flags and unknown[0].startswith("-") else ""
            self.error(f"did not expect {unknown[0]!r}{hint}")
        return options, unknown

    def error(self, message: str) -> NoReturn:
        if wrong := re.match(r"argument (\S+): invalid choice: '(.*)' \(choose from (.*)\)", message):
            hint = did_you_mean(wrong[2], wrong[3].replace("'", "").split(", "))
            message = f"{wrong[1]} cannot be {wrong[2]!r}. {hint}"
        raise UserError(f"{message.removeprefix('argument ').rstrip('.')} (see `{self.prog} --help`)")


class Commands:
    """The words that may come next, each with a parser of its own."""

    def __init__(self, parent: Parser, dest: str) -> None:
        self._parsers = parent.add_subparsers(dest=dest, metavar=dest.upper(), required=True)

    def add(self, name: str, summary: str) -> Parser:
        return self._parsers.add_parser(name, help=summary, description=f"{summary.capitalize()}.")


def number(kind: type[int] | type[float], least: float, most: float) -> Callable[[str], float]:
    def convert(word: str) -> float:
        try:
            if least <= kind(word) <= most:
                return kind(word)
        except ValueError:
            pass
        what = "whole number" if kind is int else "number"
        raise ArgumentTypeError(f"{word!r} is not a {what} from {least} to {most}")

    return convert


def size(word: str) -> tuple[int, int]:
    least, most = SIZE_RANGE
    match = re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", word)
    if not match or not all(least <= int(side) <= most for side in match.groups()):
        raise ArgumentTypeError(f"{word!r} is not a size such as 1280x720, with sides from {least} to {most}")
    return int(match[1]), int(match[2])


def password(word: str) -> str:
    if len(word) > MAX_PASSWORD:
        raise ArgumentTypeError(f"it has more than the limit of {MAX_PASSWORD} letters")
    if word.isspace():
        raise ArgumentTypeError("it is only spaces")
    return encodable(word)


def png_file(word: str) -> Path:
    if Path(word).suffix.lower() != ".png":
        raise ArgumentTypeError(f"{word}: the picture is a PNG, so its name must end in .png")
    check_replaceable(Path(word), "picture", PNG_START)
    return Path(word)


def stretch(word: str) -> tuple[float, float]:
    """FROM:TO in kilometres, as metres. Either may be left out."""
    ends = re.fullmatch(r"(\d*\.?\d+)?(?:km)?:(\d*\.?\d+)?(?:km)?", word.lower().replace(" ", ""))
    if not ends or not (first := float(ends[1] or 0)) < (last := float(ends[2] or "inf")):
        raise ArgumentTypeError(f"{word!r} is not a stretch in km, such as 0:40 or 12.5:30")
    return 1000 * first, 1000 * last
