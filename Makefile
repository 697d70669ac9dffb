# Each target sets up what it needs in .venv. Only the Python of .python-version is required.
VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
BIN := .venv/bin

.PHONY: run demo test lint catalogues train

run: .venv/has-bot
	$(BIN)/discord-hearts

demo: .venv/has-demo
	$(BIN)/discord-hearts demo $(ARGS)

# Many tests wait on real timers, so four workers suit even two cores.
test: .venv/has-test
	$(BIN)/pytest -n 4 --dist worksteal $(ARGS)

lint: .venv/has-test .venv/has-lint .venv/has-train
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

catalogues: .venv/has-bot
	$(BIN)/python -m bot.ui.extraction $(ARGS)

train: .venv/has-train
	$(BIN)/discord-hearts train $(ARGS)

# One that was made for another Python is replaced.
.venv/python-$(VERSION):
	$(PYTHON) -m venv --clear .venv
	@touch $@

.venv/has-%: pyproject.toml constraints.txt .venv/python-$(VERSION)
	$(BIN)/pip install --quiet -c constraints.txt -e ".$(if $(filter bot,$*),,[$*])"
	@touch $@
