#!/usr/bin/env bash
# Install a wheel with the oldest dependencies that pyproject.toml allows, and a git URL of the last commit
# with the newest, and run each outside the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1

try() {
  export RAMPAGE_HOME="$scratch/$1/home"
  "$1"/bin/pip install "${@:2}"
  "$1"/bin/rampage track import ride.gpx
  "$1"/bin/rampage sim ride --laps 1 --riders 3 --mod traffic --record "$1/x.replay"
  "$1"/bin/rampage replay "$1/x.replay" --verify
  "$1"/bin/rampage shot blackpine --at 8 --inspector -o "$1/x.png"
  test -s "$1/x.png"
}

"${PYTHON:-python3}" -m venv oldest
"${PYTHON:-python3}" -m venv newest
echo '<gpx><rte><rtept lat="46" lon="7"/><rtept lat="46.005" lon="7"/><rtept lat="46.01" lon="7.005"/></rte></gpx>' >ride.gpx

# The floors are those of the oldest Python. For a later one, some have no wheels.
oldest/bin/python - "$checkout/pyproject.toml" >floors.txt <<'END'
import sys, tomllib
project = tomllib.load(open(sys.argv[1], "rb"))["project"]
for each in project["dependencies"]:
    name, floor = each.split(",")[0].split(">=")
    print(f"{name}=={floor}; python_version == '{project['requires-python'].removeprefix('>=')}'")
END
oldest/bin/pip wheel --no-deps --wheel-dir wheel "$checkout"
try oldest wheel/*.whl --constraint floors.txt
try newest "git+file://$checkout"

# A modder's type checker sees the game's types, and not Any.
newest/bin/pip install mypy
newest/bin/rampage mod new mine
cat >>"$RAMPAGE_HOME/mods/mine.py" <<'END'
from typing import assert_type
assert_type(World().single(Boost).charge, float)
END
newest/bin/mypy --strict --python-executable oldest/bin/python "$RAMPAGE_HOME/mods/mine.py"
echo "Installs from a wheel and from a git URL work."
