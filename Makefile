PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: lab test lint notebooks gif benchmarks

lab: $(READY)
	$(BIN)/minimax-viz lab notebooks

test: $(READY)
	$(BIN)/python -m pytest

lint: $(READY)
	$(BIN)/python -m pip install --quiet -r requirements-lint.txt
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Run every notebook, and save it with its outputs.
notebooks: $(READY)
	$(BIN)/python scripts/run_notebooks.py

# The animation at the top of the README.
gif: $(READY)
	$(BIN)/minimax-viz solve "20 90 100 50 45 56 80 70" --alphabeta --out docs/alpha_beta.gif

benchmarks: $(READY)
	$(BIN)/python benchmarks/redraw.py
	$(BIN)/python benchmarks/scale.py

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "This needs Python 3.11 or later. Try: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -r requirements.txt
	touch $@
