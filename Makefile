PYTHON ?= python3
BIN := .venv/bin
RUNNABLE := .venv/.runnable
TESTABLE := .venv/.testable

.PHONY: run test test-slow lint proving-ground rivals newcomer soak gallery clip tracks sound-check check-install

run: $(RUNNABLE)
	$(BIN)/rampage $(ARGS)

test: $(TESTABLE)
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -q $(ARGS)

test-slow:
	$(MAKE) test ARGS="-m slow"

lint: $(TESTABLE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

proving-ground: $(TESTABLE)
	$(BIN)/python -m tools.proving_ground

rivals newcomer soak gallery clip: $(TESTABLE)
	$(BIN)/python -m tools.$@ $(ARGS)

tracks: $(TESTABLE)
	$(BIN)/python -m tools.plot_tracks $(ARGS)

sound-check: $(TESTABLE)
	$(BIN)/python -m tools.sound_check $(ARGS)

check-install:
	PYTHON=$(PYTHON) bash tools/check_install.sh

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Rampage needs Python 3.11 or later. Name one like this: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

$(RUNNABLE): pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(TESTABLE): pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(RUNNABLE)
