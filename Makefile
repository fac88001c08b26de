PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

.PHONY: site serve gallery script check test lint bench clean browsers

site: .venv/installed
	$(BIN)/planches build

serve: .venv/installed
	$(BIN)/planches serve

gallery: .venv/installed
	$(BIN)/planches build --site docs/gallery

# Also the way out of a conflict in static/built/.
script: node_modules/installed
	npm run --silent bundle

check: lint
	$(PYTEST) -m "not browser and not slow"

test: browsers lint
	$(PYTEST)

lint: .venv/installed-test node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint
	npm test --silent

bench: .venv/installed-bench node_modules/installed
	sh tests/install-browsers.sh
	$(BIN)/python -m bench

clean:
	rm -rf .cache dist

browsers: .venv/installed-test
	sh tests/install-browsers.sh

node_modules/installed: package.json | .venv/installed-test
	command -v npm >/dev/null || sh tests/install-browsers.sh
	npm install --loglevel=error
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
