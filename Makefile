# Every target sets up what it needs in .venv. Only Python 3.11+ and make are assumed.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: lab test lint bench notebooks translations

# In a container everyone is root, and Jupyter would refuse to start.
lab: $(VENV)/with-lab
	$(BIN)/tablebook lab $(ARGS) $$([ "$$(id -u)" = 0 ] && echo --allow-root)

# Notebooks run in a copy, because they save games beside themselves.
test: $(VENV)/with-dev
	$(BIN)/pytest -n 2 --dist loadfile
	copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && cp -R notebooks "$$copy" && \
	rm -rf "$$copy"/notebooks/saved-games "$$copy"/notebooks/*/saved-games && \
	TABLEBOOK_RAISE=1 TABLEBOOK_GAMES=40 $(BIN)/pytest --nbval --nbval-current-env --nbval-cell-timeout=300 \
		-n 2 --dist loadscope \
		--rootdir="$$copy" "$$copy/notebooks"

lint: $(VENV)/with-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/with-dev $(VENV)/with-bench
	$(BIN)/python tests/bench/run.py $(ARGS)

notebooks: $(VENV)/with-dev
	$(BIN)/python tools/refresh_notebooks.py $(ARGS)

translations: $(VENV)/with-lab
	$(BIN)/python tools/update_translations.py

$(VENV)/with-lab: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --editable .
	@touch $@

$(VENV)/with-dev $(VENV)/with-bench: $(VENV)/with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check --editable ".[$*]"
	@touch $@ $(VENV)/with-lab

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Tablebook needs Python 3.11 or newer, but $(PYTHON) is" \
			"$$(v=$$($(PYTHON) -V 2>&1) && echo "$$v" || echo missing)." >&2; \
		echo "Install a newer one and name it: make lab PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
