# Short names for the uv commands in docs/play/install.md. Without uv, one is installed in .venv.
PYTHON ?= python3
VENV ?= .venv
OWN_UV := $(if $(shell command -v uv),,$(VENV)/bin/uv)
RUN := $(or $(OWN_UV),uv) run $(if $(filter-out python3,$(PYTHON)),--python $(PYTHON))
export UV_PROJECT_ENVIRONMENT := $(VENV)

.PHONY: lab test lint bench notebooks translations

lab: $(OWN_UV)
	$(RUN) tablebook lab $(ARGS)

test: $(OWN_UV)
	$(RUN) --extra dev tools/run_tests.py $(ARGS)

lint: $(OWN_UV)
	$(RUN) --extra dev tools/lint.py

bench: $(OWN_UV)
	$(RUN) --extra dev --extra bench tests/bench/run.py $(ARGS)

notebooks: $(OWN_UV)
	$(RUN) --extra dev tools/refresh_notebooks.py $(ARGS)

translations: $(OWN_UV)
	$(RUN) tools/update_translations.py

$(VENV)/bin/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Tablebook needs Python 3.11 or newer, but $(PYTHON) is" \
			"$$(v=$$($(PYTHON) -V 2>&1) && echo "$$v" || echo missing)." >&2; \
		echo "Install a newer one and name it: make lab PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --disable-pip-version-check uv
