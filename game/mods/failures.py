"""Why a mod was switched off, and where in its code."""

import inspect
import re
import sys
import traceback
from dataclasses import dataclass, field
from pathlib import Path

from game.base.errors import UserError, did_you_mean
from game.mods.catalogue import entry_file
from game.mods.time_limit import TooSlow

LONGEST_MESSAGE = 400

Place = tuple[Path, int | None]


class ModError(Exception):
    """A mod asked for something that cannot be done. The message is for its author."""


@dataclass(frozen=True, slots=True)
class Failure:
    name: str
    file: Path
    line: int | None  # None when the fault is the whole file's
    message: str
    details: str = field(default="", compare=False)  # the traceback

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.line else str(self.file)
        return f"mod {self.name} is off: {place}: {self.message}"


def explain(name: str, path: Path, error: BaseException, suspect: Place | None = None) -> Failure:
    """Blame the deepest of the mod's own lines that led to the error or, failing that, the suspect."""
    file, line = suspect or (entry_file(path) or path, None)
    for frame, number in traceback.walk_tb(error.__traceback__):
        if Path(frame.f_code.co_filename).is_relative_to(path):
            file, line = Path(frame.f_code.co_filename), number
    if isinstance(error, SyntaxError) and Path(error.filename or "").is_relative_to(path):
        file, line = Path(error.filename or ""), error.lineno
    message = " ".join(_message(error).removeprefix(f"{file}: ").split())
    message = "".join(filter(str.isprintable, message))[:LONGEST_MESSAGE]
    return Failure(name, file, line, message, "".join(traceback.format_exception(error)))


def place_of(function: object) -> Place | None:
    code = getattr(getattr(function, "func", function), "__code__", None)  # `func` is a partial's
    return None if code is None else (Path(code.co_filename), code.co_firstlineno)


def _message(error: BaseException) -> str:
    if isinstance(error, ModError | UserError):
        return str(error)
    if isinstance(error, TooSlow):
        return "it was stopped here, for taking too long. Is there a loop that never ends?"
    if isinstance(error, SystemExit):
        return "it tried to end the game (SystemExit)"
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    if isinstance(error, ImportError) and (missing := re.search(r"name '(\w+)' from 'game.api'", str(error))):
        return f"game.api has no {missing[1]!r}. {nearest(missing[1], sys.modules['game.api'].__all__)}"
    said = traceback.format_exception_only(error)[0].strip()  # which copes with a broken __str__
    said = said.replace("Did you mean: ", "Did you mean ")  # newer Pythons add a hint of their own
    if isinstance(error, AttributeError) and error.name and error.obj is not None:
        hint = nearest(error.name, [name for name in dir(error.obj) if not name.startswith("_")])
        return f"{said}. {hint}" if hint.startswith("Did") and "Did you mean" not in said else said
    return f"{said}. {cure}" if (cure := _cure(error, said)) else said


def _cure(error: BaseException, said: str) -> str:
    """For the slips that Python names without saying what to do."""
    if re.match(r"ValueError: (too many|not enough) values to unpack", said):
        frames = traceback.extract_tb(error.__traceback__)
        if frames and "query(" in (frames[-1].line or ""):
            return (
                "Each row of a query is the entity and then its components: `for bike, a, b in query(A, B)`"
            )
    if wrong := re.match(r"TypeError: (\w+)\.?(\w*)\(\) got an unexpected keyword argument '(\w+)'$", said):
        owner = getattr(sys.modules.get("game.api"), wrong[1], None)
        if callable(called := getattr(owner, wrong[2], None) if wrong[2] else owner):
            parameters = [name for name in inspect.signature(called).parameters if name != "self"]
            return nearest(wrong[3], parameters)
    return ""


def nearest(word: str, choices: list[str]) -> str:
    """`did_you_mean`, for names in mixed case."""
    by_lower = {choice.lower(): choice for choice in choices}
    hint = did_you_mean(word, by_lower)
    return re.sub(r"(?<=['\s])\w+(?=[',.])", lambda found: by_lower.get(found[0], found[0]), hint)
