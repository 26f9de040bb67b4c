"""GLSL leaves some calls undefined. Mesa and NVIDIA do the obvious thing with them; others may not."""

import re

import pytest

from game.base.paths import bundled

NUMBER = r"-?\d+\.\d+"
NOT_NEGATIVE = r"max\(.*, (0\.0|1e-\d+)\)"
POSITIVE = r"max\(.*, 1e-\d+\)"
# `unit` stands in for `normalize`. Any other that comes into use needs a rule for its range.
REFUSED = ("normalize", "asin", "acos", "acosh", "atanh", "log", "log2")


def calls(source, name):
    """The arguments of each."""
    for start in re.finditer(rf"\b{name}\s*\(", source):
        depth, arguments = 1, [""]
        for character in source[start.end() :]:
            depth += (character == "(") - (character == ")")
            if depth == 0:
                break
            if (depth, character) == (1, ","):
                arguments.append("")
            else:
                arguments[-1] += character
        yield [" ".join(each.split()) for each in arguments]


def rise(*edges):
    """Only literal edges can be seen to. For others, scale what is being stepped."""
    return all(re.fullmatch(NUMBER, edge) for edge in edges) and float(edges[0]) < float(edges[1])


def is_whole(pattern, text):
    """It is one call, and not such as `max(a, 0.0) - max(b, 0.0)`."""
    return bool(re.fullmatch(pattern, text)) and text == f"max({', '.join(next(calls(text, 'max')))})"


RULES = {
    "smoothstep": lambda low, high, _: rise(low, high),
    "pow": lambda base, _: is_whole(NOT_NEGATIVE, base),
    "sqrt": lambda value: is_whole(NOT_NEGATIVE, value),
    "inversesqrt": lambda value: is_whole(POSITIVE, value),
    "atan": lambda *arguments: len(arguments) == 1 or is_whole(POSITIVE, arguments[1]),
    "clamp": lambda _, *ends: rise(*ends) if all(re.fullmatch(NUMBER, end) for end in ends) else True,
} | dict.fromkeys(REFUSED, lambda *_: False)


def undefined_in(source):
    source = re.sub("//.*", "", source)
    found = ((name, each) for name in RULES for each in calls(source, name))
    return [f"{name}({', '.join(each)})" for name, each in found if not RULES[name](*each)]


def test_no_shader_can_leave_a_functions_range():
    found = {path.name: undefined_in(path.read_text("ascii")) for path in bundled("shaders").iterdir()}
    assert found and {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize(
    "call",
    [
        "smoothstep(0.97, 0.85, facing.y)",
        "smoothstep(0.5, 0.5, x)",
        "smoothstep(snow.x, snow.y, x)",
        "pow(1.0 - abs(dot(a, b)), 4.0)",
        "sqrt(max(a, 0.0) - max(b, 0.0))",
        "inversesqrt(max(a, 0.0))",
        "clamp(x, 1.0, 0.0)",
        "atan(y, x)",
        "normalize(offset)",
    ],
)
def test_the_check_finds(call):
    assert undefined_in(f"float y = 2.0 * {call}; // not sqrt(-1.0)") == [call]
