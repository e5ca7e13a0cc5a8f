PYTHON ?= python3
# Any build of PyTorch will do; name another with TORCH=...
TORCH ?= torch==2.13.0
BIN := .venv/bin
DEMO := out/demo

.PHONY: install demo test lint

install: .venv/.installed

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet "$(TORCH)" --editable ".[dev]"
	@echo "Compiling the kernels, once"
	$(BIN)/python -c "import story2vec; [story2vec.train('data/scripts', m, 'cache=false') for m in ('model=default', 'model=unified')]"
	touch $@

demo: install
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
