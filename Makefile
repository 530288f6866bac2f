PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo run test lint bench kills tournament screenshots

demo: $(VENV)/.demo
	@$(BIN)/crazy-eights demo

run: $(VENV)/.run
	@test -e .env -o -n "$$DISCORD_TOKEN" || (umask 077 && cp .env.example .env)
	@$(BIN)/crazy-eights run

test: $(VENV)/.test
	$(BIN)/pytest -q -n 6

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m tools.bench $(ONLY)

kills: $(VENV)/.test
	$(BIN)/python -m tests.fake_discord.kills 200

tournament: $(VENV)/.test
	$(BIN)/python -m tests.fake_discord.tournament

screenshots: $(VENV)/.dev
	$(BIN)/python -m tools.screenshots

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

# Each marker records that the project is installed with the extra of that name.
$(VENV)/.run $(VENV)/.demo $(VENV)/.test $(VENV)/.dev: $(VENV)/.%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e ".$(if $(filter run,$*),,[$*])"
	@touch $@
