import pytest

from game.base import tuning


@pytest.fixture(autouse=True)
def offered(monkeypatch):
    """The bikes and themes that a test's mods add are not there for the next test."""
    monkeypatch.setattr(tuning, "_offered", {})
