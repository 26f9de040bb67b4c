PYTHON ?= python3
BIN := .venv/bin
RUNNABLE := .venv/.runnable
TESTABLE := .venv/.testable

# Each script in tools/ is a target.
TOOLS := $(subst _,-,$(basename $(notdir $(wildcard tools/[a-z]*.py))))

.PHONY: run test test-slow lint bench tracks check-install $(TOOLS)

run: $(RUNNABLE)
	$(BIN)/rampage $(ARGS)

test: $(TESTABLE)
	@$(BIN)/python -m compileall -q game systems components # or each process that a test starts may do it again
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -q $(ARGS)

test-slow:
	$(MAKE) test ARGS="-m slow"

lint: $(TESTABLE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(RUNNABLE)
	$(BIN)/rampage bench $(ARGS)

tracks: $(RUNNABLE)
	for track in $(or $(ARGS),blackpine desert city coast summit); do \
	  $(BIN)/rampage track check $$track -o build/tracks/$$(basename $$track).png || exit 1; done

$(TOOLS): $(TESTABLE)
	$(BIN)/python -m tools.$(subst -,_,$@) $(ARGS)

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
