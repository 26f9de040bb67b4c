import json

import pytest

from tests.support.hands import use_short_tracks


@pytest.fixture(autouse=True)
def offscreen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")


@pytest.fixture
def short_tracks(home, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none, which saves making the sounds")
    use_short_tracks(home, monkeypatch)


@pytest.fixture
def returning(short_tracks, home):
    """A player who has been welcomed before."""
    (home / "profile.json").write_text('{"format": 1, "welcomed": true}')


@pytest.fixture
def saved(home):
    return lambda: json.loads((home / "profile.json").read_text())
