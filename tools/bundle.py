"""A folder that runs with no Python installed: `make bundle` builds `dist/rampage` with PyInstaller."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main():
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[bundle]"], check=True
    )
    words = ["--noconfirm", "--log-level=WARN", f"--distpath={ROOT / 'dist'}", f"--workpath={ROOT / 'build'}"]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", *words, ROOT / "tools/bundling/rampage.spec"], check=True
    )
    print(f"Built {ROOT / 'dist/rampage'}")


if __name__ == "__main__":
    main()
