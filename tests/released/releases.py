"""The releases' folders, and comparing with what they hold."""

import json
from pathlib import Path

import pytest

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


def read(release, name):
    return json.loads((release / f"{name}.json").read_text("utf-8"))


def for_each(argument, names_in):
    """Run a test for each release, and each of the names that `names_in(release)` gives."""
    cases = [
        pytest.param(release, name, id=f"{release.name}-{name}")
        for release in RELEASES
        for name in names_in(release)
    ]
    return pytest.mark.parametrize(("release", argument), cases)


def cut_to(value, expected):
    """The value as JSON has it, without the keys that later versions have added."""
    if isinstance(value, dict) and isinstance(expected, dict):
        return {
            str(key): cut_to(each, expected[str(key)]) for key, each in value.items() if str(key) in expected
        }
    if isinstance(value, list | tuple) and isinstance(expected, list) and len(value) == len(expected):
        return list(map(cut_to, value, expected))
    return value
