import pytest

from tests.proving_ground.fixtures import FIXTURES, measure


@pytest.mark.parametrize("fixture", FIXTURES)
def test_fixture_holds(fixture):
    figures = measure(fixture).figures
    assert figures
    assert [figure for figure in figures if not figure.holds] == []
