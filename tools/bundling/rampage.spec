# PyInstaller's recipe for `make bundle`.
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

ROOT = Path(SPECPATH).parents[1]
OURS = "game", "systems", "components"
UNWANTED = {"antigravity", "ensurepip", "idlelib", "lib2to3", "this", "tkinter", "_tkinter", "turtle", "turtledemo"}
STANDARD = [name for name in sorted(sys.stdlib_module_names - UNWANTED) if find_spec(name)]
FOR_DEVELOPERS = {"gymnasium", "hypothesis", "matplotlib", "mypy", "pytest", "setuptools"}
# The graphics driver is the machine's own, and may need newer copies of these than the builder had.
THE_MACHINES = "libstdc++.so", "libgcc_s.so", "libGL", "libEGL", "libX11", "libxcb.", "libXau.so", "libXdmcp.so", "libz.so"

found = Analysis(
    ["launch.py"],
    pathex=[ROOT],
    datas=[
        (ROOT / "data", "game/data"),
        (ROOT / "shaders", "game/shaders"),
        *copy_metadata("rampage-moto", recursive=True),  # some libraries look up their own version
    ],
    # A mod may import anything in the standard library.
    hiddenimports=[
        *(name for package in (*OURS, "glcontext") for name in collect_submodules(package)),
        *STANDARD,
    ],
    excludes=sorted(UNWANTED | FOR_DEVELOPERS),
    # With their source, by which replays and hosts tell one build from another.
    module_collection_mode=dict.fromkeys(OURS, "pyz+py"),
)
libraries = [each for each in found.binaries if not Path(each[0]).name.startswith(THE_MACHINES)]
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="rampage")
COLLECT(program, libraries, found.datas, name="rampage")
