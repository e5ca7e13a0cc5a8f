PYTHON ?= python3
BIN := .venv/bin
DEMO := out/demo

# On Linux, PyTorch's usual build brings gigabytes of CUDA, so ask pip and then uv for the CPU build first.
# Name another build with TORCH=...
TORCH_VERSION := 2.13.0
CPU_TORCH := $(BIN)/pip install --quiet "torch==$(TORCH_VERSION)+cpu" 2>/dev/null \
	|| { $(BIN)/pip install --quiet uv && $(BIN)/uv pip install --python .venv --torch-backend cpu "torch==$(TORCH_VERSION)"; } \
	|| echo "Found no CPU build of PyTorch, so the usual one is taken."

.PHONY: install demo test lint docs

install: .venv/.installed

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(if $(TORCH),$(BIN)/pip install --quiet "$(TORCH)",$(CPU_TORCH))
	$(BIN)/pip install --quiet --editable ".[dev]"
	@echo "Compiling the source and the kernels, once"
	$(BIN)/python -m compileall -q story2vec
	$(BIN)/python -c "import story2vec; [story2vec.train('data/scripts', m, 'cache=false') for m in ('model=default', 'model=unified')]"
	touch $@

.venv/.installed-without-extras: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

demo: $(or $(wildcard .venv/.installed),.venv/.installed-without-extras)
	$(BIN)/story2vec similar en-films data/drafts/salvage-rights.fountain -k 5
	$(BIN)/story2vec describe data/drafts/salvage-rights.fountain
	$(BIN)/story2vec train data/scripts --metadata data/metadata.csv --out $(DEMO)
	$(BIN)/story2vec similar $(DEMO) "cold orbit" -k 3
	$(BIN)/story2vec similar $(DEMO) data/drafts/salvage-rights.fountain -k 3
	$(BIN)/story2vec compare $(DEMO) data/drafts/salvage-rights.fountain "cold orbit"
	@echo "The demo's ratings are model-labelled and support no claim."
	$(BIN)/story2vec evaluate $(DEMO) data/ratings.csv
	$(BIN)/story2vec explore $(DEMO) data/drafts --out $(DEMO).html
	@echo "$(abspath $(DEMO).html)"

test: install
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: install
	$(BIN)/python tools/build_reference.py
	$(BIN)/mkdocs build
