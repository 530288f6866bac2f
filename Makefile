PYTHON ?= python3
VENV ?= .venv
KILLS ?= 200
SEEDS ?= 40
BIN := $(VENV)/bin
CATALOGUES := $(wildcard bot/locales/*/LC_MESSAGES/*.po)

.PHONY: demo run test lint bench soak kills tournament screenshots sizes translations always

demo: $(VENV)/.demo
	@$(BIN)/crazy-eights demo

run: $(VENV)/.run
	@test -e .env -o -n "$$DISCORD_TOKEN" || (umask 077 && cp .env.example .env)
	@$(BIN)/crazy-eights run

# Without cached bytecode, each of the many starts of the bot would compile it again.
test: $(VENV)/.test
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n 4 --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m tools.bench $(ONLY)

soak: $(VENV)/.test
	SOAK_SEEDS=$(SEEDS) $(BIN)/pytest -q -n 2 -rP --show-capture=stdout tests/soak

kills: $(VENV)/.test
	$(BIN)/python -m tests.fake_discord.kills $(KILLS)

tournament: $(VENV)/.test
	$(BIN)/python -m tests.fake_discord.tournament

screenshots: $(VENV)/.dev
	$(BIN)/python -m tools.screenshots $(or $(IN),en) $(ONLY)

sizes: $(VENV)/.dev
	$(BIN)/python -m tools.sizes

translations: $(VENV)/.test
	$(BIN)/python -m tools.translations $(NEW)

IS_SUPPORTED := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
OTHER_PYTHON := name a Python from 3.11 to 3.13, as in: make PYTHON=python3.13

# An environment that is half made, moved, or of too old a Python is made again. Only a folder that
# has this file is cleared, so a wrong VENV deletes nothing.
$(VENV)/pyvenv.cfg: always
	@{ $(BIN)/python $(IS_SUPPORTED) && $(BIN)/pip --version; } >/dev/null 2>&1 && exit; \
	$(PYTHON) $(IS_SUPPORTED) || { echo "$(PYTHON) is missing or too old; $(OTHER_PYTHON)" >&2; exit 1; }; \
	echo "Making $(VENV) with $(PYTHON)"; \
	$(PYTHON) -m venv $(if $(wildcard $@),--clear) $(VENV) || \
	{ echo "$(VENV) could not be made; on Debian or Ubuntu, install python3-venv and try again." >&2; exit 1; }

# Each marker records that the project is installed with the extra of that name. Installing also
# compiles the catalogues.
$(VENV)/.run $(VENV)/.demo $(VENV)/.test $(VENV)/.dev: $(VENV)/.%: pyproject.toml constraints.txt $(CATALOGUES) $(VENV)/pyvenv.cfg
	@echo "Installing into $(VENV)"
	@$(BIN)/pip install -q -c constraints.txt -e ".$(if $(filter run,$*),,[$*])" || \
	{ echo "If the network is not the cause, delete $(VENV) and $(OTHER_PYTHON)" >&2; exit 1; }
	@touch $@
