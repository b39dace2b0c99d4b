PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: demo serve test test-all lint bench constraints

demo: $(READY)
	$(BIN)/drafthand demo

serve: $(READY)
	$(BIN)/drafthand serve

test: $(READY)
	$(BIN)/pytest -q -n 2 --dist loadfile

# Both tiers, with all traffic held to GitHub's published descriptions.
# It also needs Postgres, Chromium, npm and actionlint.
test-all: $(READY) node_modules
	$(BIN)/pytest -q -n 2 --dist loadfile -m '' -p tests.contract.plugin

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python -m benchmarks

constraints: $(READY)
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

node_modules: package.json
	npm install --no-audit --no-fund
	touch $@
