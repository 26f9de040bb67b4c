"""Ways to spoil a file: its bytes, the numbers in its text, or the values in its structure."""

import copy
import json
import math
import re

WHOLE = (0, 1, -1, 2, 3, 9, 255, 1000, 10**6, 2**31, 10**12, 2**63 - 1, -(2**63), 10**30, 10**400)
REAL = (0.0, -1.0, 5e-324, 1e-9, 0.5, 90.0, -180.0, 1e4, 9e8, 1e18, 1e308, -1e308, math.inf, math.nan)
TEXT = (
    *("", " ", "nobody", "\0", "a\nb", "../x", "{0}%s", "W" * 5000, "ß" * 30),
    *("騎手", "مرحبا", "🏍", "\u200b", "\u0301", "player 1", "player 9", "stock+9"),
)
ANYTHING = (None, True, [], {}, [[]], [None], {"": {}}, 0, 1.5, "", "x")
SCRAPS = (
    *(b"\0", b"\xff\xfe", b"\xef\xbb\xbf", b"\r", b"\n", b'"', b",", b";", b"\t", b"#", b"-", b"e999"),
    *(b"[" * 5000, b'{"a":' * 5000, b"<a>" * 5000, b"9" * 5000, b"\\ud800", b"&x;", b"x" * 200_000),
)
NUMBER = re.compile(rb"-?\d+\.?\d*")
LONG_LIST = 10


def spoil_bytes(dice, content):
    content = bytearray(content)
    for _ in range(dice.choice((1, 1, 2, 6))):
        start = dice.randrange(len(content) + 1)
        end, other = start + dice.choice((1, 1, 4, 40, 400)), dice.randrange(len(content) + 1)
        match dice.randrange(9):
            case 0 | 1 | 2:
                content[start : start + 1] = dice.randbytes(1)
            case 3:
                del content[start:end]
            case 4:
                del content[start:]
            case 5:
                content[other:other] = content[start:end] * dice.choice((1, 1, 50))
            case _:
                content[start:start] = dice.choice(SCRAPS)
    return bytes(content)


def spoil_lines(dice, content):
    """For the formats that have a point on each line."""
    lines = content.split(b"\n")
    if dice.random() < 0.4:
        return b"\n".join(_other_list(dice, lines))
    for _ in range(dice.choice((1, 1, 3, 30))):
        row = dice.randrange(len(lines))
        if numbers := list(NUMBER.finditer(lines[row])):
            old = dice.choice(numbers)
            new = dice.choice((_other(dice, float(old[0]), TEXT),) * 4 + (dice.choice(WHOLE + TEXT),))
            lines[row] = lines[row][: old.start()] + str(new).encode() + lines[row][old.end() :]
    return b"\n".join(lines)


def spoil_values(dice, document, counts=(1, 1, 2, 4)):
    """Mostly with others of the same type, because those get past a schema."""
    document = copy.deepcopy(document)
    for _ in range(dice.choice(counts)):
        if not (slots := list(_slots(dice, document))):
            break
        words = TEXT + tuple(owner[key] for owner, key in slots if isinstance(owner[key], str))[:20]
        (owner, key), roll = dice.choice(slots), dice.random()
        if roll < 0.06:
            del owner[key]
        elif roll < 0.12:
            owner[key] = copy.deepcopy(dice.choice(ANYTHING))
        elif roll < 0.18 and isinstance(owner, dict):
            owner[_other(dice, key, words)] = owner.pop(key)
        else:
            owner[key] = _other(dice, owner[key], words)
    return document


def as_toml(document):
    def text(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{text(key)} = {text(item)}" for key, item in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ",\n".join(map(text, value)) + "]"
        return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)

    return "".join(f"{text(key)} = {text(value)}\n" for key, value in document.items())


def _slots(dice, owner):
    """A long list offers only a few, or little else would ever be picked."""
    keys = list(owner) if isinstance(owner, dict) else range(len(owner))
    for key in dice.sample(keys, 3) if isinstance(owner, list) and len(keys) > LONG_LIST else keys:
        yield owner, key
        if isinstance(owner[key], dict | list):
            yield from _slots(dice, owner[key])


def _other(dice, value, words):
    match value:
        case bool():
            return not value
        case int():
            return dice.choice((*WHOLE, value + 1, value - 1, -value))
        case float():
            near = (-value, value * 10, value / 10, value * 1000, value + 0.01, value + dice.gauss(0, 50))
            return dice.choice(dice.choice((REAL, near)))
        case str():
            return dice.choice(words)
        case bytes():
            return spoil_bytes(dice, value)
        case list():
            return _other_list(dice, value)
        case dict():
            return dict(_other_list(dice, list(value.items())))
    return copy.deepcopy(dice.choice(ANYTHING))


def _other_list(dice, items):
    cut, repeats = dice.randrange(len(items) + 1), dice.choice((2, 40))
    choices = (
        *([], items[:1], items[:2], items[:cut], items[cut:], items[::-1], items + items[::-1]),
        *(items * repeats, items[:cut] + items[cut : cut + 1] * repeats + items[cut:]),
        dice.sample(items, len(items)),
    )
    return [copy.deepcopy(item) for item in dice.choice(choices)]
