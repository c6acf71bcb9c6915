PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
# More than two cores can keep busy, since tests of servers and browsers often wait.
WORKERS ?= 4
PYTEST := $(BIN)/pytest --numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder

# Mnemo and its tests start many processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test test-postgres bench lint lint-scripts format pin buttons railway

run: .venv/requirements.installed
	@exec $(BIN)/python manage.py serve $(ARGS)

demo: .venv/requirements.installed
	@$(BIN)/python manage.py demo
	@exec $(BIN)/python manage.py serve $(ARGS)

test: .venv/requirements-dev.installed
	DATABASE_URL= $(PYTEST) $(ARGS)

test-postgres: .venv/requirements-dev.installed
	.ci/with-postgres $(PYTEST) -m any_database $(ARGS)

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
	$(COMPILE) $(ARGS) --output-file requirements-dev.txt --group dev --constraint requirements.txt

# Writes the addresses under [project.urls] in pyproject.toml into the deploy buttons.
buttons:
	$(PYTHON) .ci/buttons.py

railway:
	@.railway/deploy

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Mnemo needs Python 3.11 or later; name one with PYTHON=python3.13.")'
	$(PYTHON) -m venv .venv

.venv/requirements.installed: requirements.txt | $(BIN)/pip
	$(INSTALL) --requirement $<
	@touch $@

# uv is ten times quicker, but does not read pip's settings, such as a mirror's address.
.venv/requirements-dev.installed: requirements-dev.txt | $(BIN)/pip
	$(INSTALL) --constraint $< uv
	$(BIN)/uv pip install --quiet --python .venv --requirement $< || $(INSTALL) --requirement $<
	@touch $@

node_modules/.installed: package.json
	npm install --no-audit --no-fund --loglevel error
	@touch $@
