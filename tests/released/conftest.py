import lzma
import shutil

import pytest

from tests.released import doors
from tests.released.releases import RELEASES


def pytest_generate_tests(metafunc):
    if not any("release" in mark.args[0] for mark in metafunc.definition.iter_markers("parametrize")):
        metafunc.parametrize("release", RELEASES, ids=lambda release: release.name)


@pytest.fixture(autouse=True)
def upgraded(release, home, monkeypatch):
    """Today's game, with a copy of the user's folder that the release left."""
    shutil.copytree(release / "home", home)
    for packed in list(home.rglob("*.xz")):
        packed.with_suffix("").write_bytes(lzma.decompress(packed.read_bytes()))
        packed.unlink()
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    monkeypatch.setenv("SDL_AUDIODRIVER", "none, which saves making the sounds")
    doors.forget_mods_figures(monkeypatch)
