#!/usr/bin/env bash
# Install from a built wheel and from a git URL of the last commit, and run each outside the checkout.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export RAMPAGE_HOME="$scratch/home" PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1

try() {
  env/bin/pip install "$1"
  env/bin/rampage sim blackpine
  env/bin/rampage shot blackpine --at 20 -o x.png
  test -s x.png
  rm x.png
  env/bin/pip uninstall --yes rampage-moto
}

"${PYTHON:-python3}" -m venv env
env/bin/pip wheel --no-deps --wheel-dir wheel "$checkout"
try wheel/*.whl
try "git+file://$checkout"
echo "Installs from a wheel and from a git URL work."
