# Every target sets up .venv/ itself. Python 3.11 or later and make are all that it needs.
PYTHON ?= python3
EXTRAS ?= dev,browser
BIN := .venv/bin
UV_VERSION := 0.13.15
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraints constraints.txt
comma := ,
DEVELOP := .venv/.with-$(subst $(comma),-,$(EXTRAS))

.PHONY: install demo dagster test proofs compiled lint fixtures constraints

# `make install EXTRAS=ocr,s3` adds extras, and leaves those that are there.
install: $(if $(filter command line,$(origin EXTRAS)),$(DEVELOP),.venv/.installed)

demo: install
	@$(BIN)/orbench demo

# Dagster's UI, schedules and sensors, on the home in ORBENCH_HOME (default: ./orbench-home).
dagster: install
	ORBENCH_HOME="$${ORBENCH_HOME:-$(CURDIR)/orbench-home}" DAGSTER_HOME="$(CURDIR)/dagster_home" \
		PATH="$(CURDIR)/$(BIN):$$PATH" dagster dev --workspace workspace.yaml $(ARGS)

test: compiled
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

# The tests that take minutes: kills, clusters, a simulated web, installs from a wheel.
proofs: compiled
	$(BIN)/pytest -m slow --numprocesses auto --maxprocesses 2 --dist loadgroup $(ARGS)

# Tests start hundreds of processes, and where Python may not write bytecode each would compile the package.
compiled: $(DEVELOP)
	@$(BIN)/python -m compileall -q orbench_etl

# Types and imports can be checked only against libraries that are installed.
lint: .venv/.with-dev-ocr-browser-cluster
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry orbench_etl

fixtures: $(DEVELOP)
	$(BIN)/python -m fixtures.generate

constraints: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml --output-file constraints.txt $(ARGS)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv==$(UV_VERSION)

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable .
	@$(BIN)/python -m compileall -q orbench_etl
	@touch $@

.venv/.with-%: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable '.[$(subst -,$(comma),$*)]'
	@touch $@ .venv/.installed
