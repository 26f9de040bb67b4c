import atexit
import gc
import os

import pytest
from hypothesis import HealthCheck, settings

# Refuse anything newer than the GL that macOS offers, and never touch the user's folder, screen or speakers.
os.environ |= {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
os.environ |= {"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["RAMPAGE_INTERFACE"] = "127.0.0.1"  # so that no test hosts on, or searches, a real network
pytest.register_assert_rewrite("tests.support")
atexit.register(gc.freeze)  # a pymunk space that Python's last collection frees prints a line per shape

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("RAMPAGE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def store():
    from game.saves.store import Store
    from game.saves.writer import Writer

    with Writer() as writer:
        yield Store(writer, print)


@pytest.fixture
def oval_file(tmp_path):
    from tests.support.roads import OVAL_TOML

    path = tmp_path / "oval.toml"
    path.write_text(OVAL_TOML)
    return path
