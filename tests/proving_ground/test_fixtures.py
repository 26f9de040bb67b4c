import pytest

from tests.proving_ground.fixtures import FIXTURES, measure
from tests.proving_ground.grip_fixtures import LONG


@pytest.mark.parametrize(
    "fixture", [pytest.param(each, marks=[pytest.mark.slow] * (each in LONG)) for each in FIXTURES]
)
def test_fixture_holds(fixture):
    figures = measure(fixture).figures
    assert figures
    assert [figure for figure in figures if not figure.holds] == []
