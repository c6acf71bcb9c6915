PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: run demo test test-sqlite test-postgres bench lint lint-scripts format pin

run: .venv/requirements.installed
	@exec $(BIN)/python manage.py serve $(ARGS)

demo: .venv/requirements.installed
	@$(BIN)/python manage.py demo
	@exec $(BIN)/python manage.py serve $(ARGS)

test: test-sqlite test-postgres

test-sqlite: .venv/requirements-dev.installed
	DATABASE_URL= $(PYTEST) $(ARGS)

test-postgres: .venv/requirements-dev.installed
	.ci/with-postgres $(PYTEST) $(ARGS)

# `make bench ARGS="answer --profile"` runs one row, and says where its time goes.
bench: .venv/requirements-dev.installed
	@$(BIN)/python -m benchmarks $(ARGS)

# The checks load the settings, which must not touch the developer's own data.
lint: export MNEMO_DATA_DIR = .venv/lint-data
lint: export DATABASE_URL =
lint: .venv/requirements-dev.installed lint-scripts
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	$(BIN)/python manage.py check --fail-level WARNING
	$(BIN)/python manage.py makemigrations --check --dry-run

lint-scripts: node_modules/.installed
	npm run --silent lint

format: .venv/requirements-dev.installed node_modules/.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npm run --silent format

# Keeps the pins that still fit pyproject.toml; `make pin ARGS=--upgrade` moves them all on.
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--no-annotate --custom-compile-command "make pin"
pin: .venv/requirements-dev.installed
	$(COMPILE) $(ARGS) --output-file requirements.txt
	$(COMPILE) $(ARGS) --output-file requirements-dev.txt --group dev --all-extras \
		--constraint requirements.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Mnemo needs Python 3.11 or later; name one with PYTHON=python3.13.")'
	$(PYTHON) -m venv .venv

.venv/%.installed: %.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

node_modules/.installed: package.json
	npm install --no-audit --no-fund --loglevel error
	@touch $@
