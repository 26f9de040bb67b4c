"""Properties that are tried 10,000 times in `make test-slow`, and 500 in `make test`."""

import pytest
from hypothesis import given, settings


def thoroughly_given(*strategies):
    def decorate(check):
        @pytest.mark.parametrize("examples", [500, pytest.param(10_000, marks=pytest.mark.slow)])
        def test(examples):
            settings(max_examples=examples)(given(*strategies)(check))()

        return test

    return decorate
