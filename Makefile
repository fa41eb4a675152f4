PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
# Stop if the Python given first is too old, with the advice given second.
new_enough = $(1) -c 'import sys; sys.version_info < (3, 13) and \
	sys.exit("The course needs Python 3.13 or later. $(2)")'

.PHONY: lab test notebooks lint site browser bench

lab: $(VENV)/.lab  ## Open the course in JupyterLab.
	$(BIN)/jupyter lab --ip=127.0.0.1 --allow-root \
		--LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb $(LAB_FLAGS)

test: $(VENV)/.test  ## Test the library, the maths and every lesson.
	$(BIN)/python -m pytest -n 2

notebooks: $(VENV)/.test  ## Re-execute the lessons and store their outputs.
	$(BIN)/python tools/refresh.py

lint: $(VENV)/.test $(VENV)/.ci $(VENV)/.site
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

site: $(VENV)/.site build/node_modules build/wheels  ## Build the book in build/site. Needs Node.js 26.
	$(BIN)/python -m tools.book $(REPOSITORY)

build/node_modules: site/package.json site/package-lock.json
	mkdir -p build
	cp $^ build
	npm ci --prefix build --engine-strict --no-audit --no-fund --ignore-scripts
	touch $@

# The platform and the Python are those of the Pyodide in site/package.json.
build/wheels: site/requirements.txt | $(VENV)/.site
	rm -rf $@
	$(BIN)/python -m pip download --quiet --no-deps --only-binary :all: --dest $@ -r $< \
		--platform pyemscripten_2026_0_wasm32 --python-version 3.14

browser: $(VENV)/.test $(VENV)/.browser site  ## Needs Chromium on the PATH.
	$(BIN)/python -m pytest -n 2 --dist=worksteal tests/browser

bench: $(VENV)/.test $(VENV)/.browser $(VENV)/.bench  ## Needs Chromium, and Python 3.14.
	$(BIN)/python -m benchmarks.sliders
	$(BIN)/python -m benchmarks.explorers
	$(BIN)/python -m benchmarks.lessons
	$(BIN)/python -m benchmarks.functions
	$(BIN)/python -m benchmarks.tables
	$(BIN)/python -m benchmarks.memory
	$(BIN)/python -m benchmarks.fits
	$(BIN)/python -m benchmarks.progress
	$(BIN)/python -m benchmarks.book

# Each stamp file records one finished install, so that it is not repeated.
$(VENV)/.lab: pyproject.toml requirements.txt
	@[ -e $@ ] || $(call new_enough,$(PYTHON),Name one: make lab PYTHON=python3.15)
	[ -e $@ ] || $(PYTHON) -m venv --clear $(VENV)
	@$(call new_enough,$(BIN)/python,$(VENV) has an older one: delete that folder and try again.)
	$(BIN)/python -m pip install -r requirements.txt
	touch $@

$(addprefix $(VENV)/.,test ci site browser bench): $(VENV)/.%: $(VENV)/.lab
	$(BIN)/python -m pip install -e ".[$*]"
	touch $@
