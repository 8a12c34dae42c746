PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/app-installed
	$(BIN)/regviz $(ARGS)

test: .venv/tools-installed
	$(BIN)/pytest $(ARGS)

lint: .venv/tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/tools-installed
	$(BIN)/python -m benchmarks.browser
	$(BIN)/python -m benchmarks.api --shapes plain ties categories skewed
	$(BIN)/python -m benchmarks.growth
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.load.heavy_user

.venv/app-installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/tools-installed: .venv/app-installed
	$(BIN)/python -m pip install --editable ".[dev]"
	touch $@
