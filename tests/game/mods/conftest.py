import pytest

from game.base import tuning
from game.cli import main


@pytest.fixture(autouse=True)
def offered(monkeypatch):
    """The bikes and themes that a test's mods add are not there for the next test."""
    monkeypatch.setattr(tuning, "_offered", {})


@pytest.fixture
def run(capsys):
    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run
