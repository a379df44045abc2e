PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11,\
	$(shell $(name) -c 'import sys; sys.version_info >= (3, 11) and print("$(name)")' 2>/dev/null)))
BIN := .venv/bin
READY := .venv/.ready
NODE_READY := node_modules/.package-lock.json
CLIENT := clients/typescript
# A file's tests share their servers.
PARALLEL ?= --numprocesses 3 --dist loadfile --no-loadscope-reorder

.PHONY: demo bench chaos client test lint lint-python lint-web format pins clean

demo: $(READY)
	@$(BIN)/warlog demo $(ARGS)

bench: $(READY)
	$(BIN)/python -m bench.compare $(ARGS)

chaos: $(READY)
	$(BIN)/python -m chaos $(ARGS)

# Generates the TypeScript client's types from the API, then checks and compiles it.
client: $(READY) $(NODE_READY) $(CLIENT)/$(NODE_READY)
	npm run --silent --prefix $(CLIENT) build

# The tests start hundreds of processes, which would each compile the source again.
test: $(READY)
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest $(PARALLEL) $(ARGS)

lint: lint-python lint-web

lint-python: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

lint-web: client
	npm run --silent lint

format: $(READY) $(NODE_READY)
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	npm run --silent format

# Moves every pinned version to the newest that pyproject.toml allows.
pins: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --upgrade --python-version 3.11 --no-header \
		--no-annotate --group dev pyproject.toml --output-file constraints.txt

clean:
	rm -rf .venv .tools node_modules dist .hypothesis .*_cache
	rm -rf $(addprefix $(CLIENT)/,node_modules dist build src/generated)

$(READY): pyproject.toml constraints.txt | $(BIN)/uv
	@$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt \
		--compile-bytecode --editable . --group dev
	@touch $@

$(NODE_READY): package.json package-lock.json
	@command -v npm >/dev/null || { echo "This needs Node and npm."; exit 1; }
	@npm ci --silent --no-audit --no-fund

# A folder of its own, since the generator needs an older TypeScript than the one that compiles.
$(CLIENT)/$(NODE_READY): $(CLIENT)/package.json $(CLIENT)/package-lock.json | $(NODE_READY)
	@npm ci --prefix $(CLIENT) --silent --no-audit --no-fund

# Debian ships Python without ensurepip, so any installer that is there will do.
$(BIN)/uv:
	@test -n "$(PYTHON)" || { echo "Warlog needs Python 3.11 or newer."; exit 1; }
	@echo "Setting up .venv, which takes a minute the first time."
	@$(PYTHON) -m venv --without-pip .venv
	@if $(BIN)/python -m ensurepip >/dev/null 2>&1; then $(BIN)/python -m pip -q install uv; \
	elif command -v uv >/dev/null; then uv pip install --quiet --python $(BIN)/python uv; \
	elif $(PYTHON) -m pip -V >/dev/null 2>&1; then $(PYTHON) -m pip --python .venv -q install uv; \
	else echo "This Python has no pip. On Debian or Ubuntu: apt install python3-venv"; exit 1; fi
