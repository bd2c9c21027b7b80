PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: sample test lint generated pins clean

sample: $(READY)  ## Set up, and build the sample into exports/
	@test -e .git || git init --quiet
	$(BIN)/kbbuild build

test: $(READY)  ## Set up, and run the tests
	$(BIN)/pytest -n auto

lint: $(READY)  ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generated: $(READY)  ## Write params.yaml, dvc.yaml and docs/parameters.md from the code
	rm -rf build/fresh && $(BIN)/kbbuild init build/fresh
	cp build/fresh/params.yaml build/fresh/dvc.yaml . && rm -rf build/fresh
	$(BIN)/python docs/generate.py

pins:  ## Renew requirements.txt from the ranges in pyproject.toml; needs uv
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra dev --extra dask --extra encoder pyproject.toml -o requirements.txt

clean:
	rm -rf build exports dvc.lock

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "kbbuild needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	$(BIN)/python -m compileall -q kbbuild
	touch $@
